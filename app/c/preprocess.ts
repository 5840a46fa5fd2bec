// Weir needs its own: neither OpenCL nor NVRTC can stop after theirs, and macros may hide all that matters.
import type { Place } from '../model/experiments/experiment.ts';
import { Cursor } from './cursor.ts';
import { Macros, MAX_TOKENS } from './macros.ts';
import { attempt, linesOf, SourceError, spell, tokenize, type Token } from './tokens.ts';

export interface Source {
  file: string;
  text: string;
}

export interface PreprocessOptions {
  /** As `-D` gives them. */
  macros?: Record<string, string>;
  /** Finds a header in quotes. One that it does not find is left out, as is one in angle brackets. */
  header?(name: string, from: string): Source | null;
  /** Passes over directives that fail, where a compiler with other headers and macros has the last word. */
  isLenient?: boolean;
  maxTokens?: number;
  /** Told of each line in a branch that is taken, before its macros are expanded. */
  onLine?(line: Token[]): void;
}

interface Conditional {
  place: Place;
  isActive: boolean;
  /** No later branch may be taken. */
  isSettled: boolean;
  hasElse: boolean;
}

export const MAX_INCLUDE_DEPTH = 32;
const CONDITIONAL = /^((el)?if(n?def)?|else|endif)$/;
const IGNORED = /^(|warning|ident|import)$/;

class Preprocessor {
  readonly macros: Macros;
  private readonly options: PreprocessOptions;
  private readonly once = new Set<string>();
  /** What `#line` has made of the present file's name, in quotes, and of its line numbers. */
  private presumed = { file: '""', shift: 0 };

  constructor(options: PreprocessOptions) {
    this.options = options;
    this.macros = new Macros(options.maxTokens);
    const line = (call: Token): string => String(call.place.line + this.presumed.shift);
    this.macros.known
      .set('__LINE__', { parameters: null, body: (call) => [{ ...call, kind: 'number', text: line(call) }] })
      .set('__FILE__', { parameters: null, body: (call) => [{ ...call, kind: 'quoted', text: this.presumed.file }] })
      .set('_Pragma', { parameters: ['text'], body: (call, text) => this.pragma(call, unquoted(text)) });
  }

  /** The lines of code, and an empty one for each directive. Those are obeyed only as the reader reaches them. */
  *read(sources: Source[], depth = 0): Generator<Token[], void> {
    const outer = this.presumed;
    for (const { file, text } of sources) {
      const open: Conditional[] = [];
      this.presumed = { file: JSON.stringify(file), shift: 0 };
      for (const line of linesOf(text, file, this.options.maxTokens ?? MAX_TOKENS)) {
        const [{ text: first, place }, last] = [line[0], line[line.length - 1]];
        this.macros.spend(line.length, place);
        if (last.text.startsWith('/*')) this.refuse(last.place, 'This comment never ends. Close it with */.');
        if (first === '#') yield [];
        if (first === '#' && CONDITIONAL.test(line[1]?.text)) this.strictly(() => this.branch(line, open));
        else if (open.at(-1)?.isActive !== false) {
          this.options.onLine?.(line);
          if (first === '#') yield* this.strictly(() => this.obey(line, depth)) ?? [];
          else yield line;
        }
      }
      if (open.length > 0) this.refuse(open[open.length - 1].place, 'This conditional has no #endif.');
    }
    this.presumed = outer;
  }

  strictly<T>(work: () => T): T | null {
    return this.options.isLenient ? attempt(work) : work();
  }

  private refuse(place: Place, message: string): void {
    if (!this.options.isLenient) throw new SourceError(place, message);
  }

  private branch([{ place }, { text: name }, ...operands]: Token[], open: Conditional[]): void {
    if (name.startsWith('if'))
      open.push({ place, isActive: false, isSettled: open.at(-1)?.isActive === false, hasElse: false });
    const current = name === 'endif' ? open.pop() : open.at(-1);
    if (!current) throw new SourceError(place, `This #${name} has no #if.`);
    if (name === 'endif') return;
    if (current.hasElse) throw new SourceError(place, `This #${name} comes after #else.`);
    current.hasElse = name === 'else';
    current.isActive = false;
    if (current.isSettled) return;
    if (name.endsWith('def'))
      current.isActive = this.macros.known.has(macroNameIn(operands, place)) !== name.endsWith('ndef');
    else current.isActive = current.hasElse || this.macros.holds(operands, place);
    current.isSettled = current.isActive;
  }

  /** Gives the lines that the directive stands for. */
  private obey([hash, word, ...operands]: Token[], depth: number): Iterable<Token[]> {
    const [name, { place }] = [word?.text ?? '', hash];
    if (name === 'include') return this.include(this.macros.expand(operands), place, depth);
    if (name === 'pragma') return [this.pragma(hash, operands)];
    if (name === 'define') this.macros.define(operands, place);
    else if (name === 'undef') this.macros.known.delete(macroNameIn(operands, place));
    else if (name === 'error') throw new SourceError(place, `#error ${spell(operands)}`);
    else if (name === 'line') this.renumber(this.macros.expand(operands), place);
    else if (word?.kind === 'number') this.renumber([word, ...operands], place);
    else if (!IGNORED.test(name)) throw new SourceError(place, `Unknown directive #${name}.`);
    return [];
  }

  private include(operands: Token[], place: Place, depth: number): Iterable<Token[]> {
    if (!this.options.header) throw new SourceError(place, `Cannot find the header ${spell(operands)}.`);
    const header = operands[0]?.kind === 'quoted' && this.options.header(operands[0].text.slice(1, -1), place.file);
    if (!header || this.once.has(header.file)) return [];
    if (depth >= MAX_INCLUDE_DEPTH) throw new SourceError(place, `Headers nest at most ${MAX_INCLUDE_DEPTH} deep.`);
    return this.read([header], depth + 1);
  }

  private renumber([number, file]: Token[], place: Place): void {
    if (!/^\d+$/.test(number?.text)) throw new SourceError(place, 'Expected a line number after #line.');
    this.presumed = { file: file?.text ?? this.presumed.file, shift: Number(number.text) - place.line - 1 };
  }

  /** Compilers expand the count of `unroll`, and no other pragma. */
  private pragma(start: Token, operands: Token[]): Token[] {
    const name = operands.at(0)?.text;
    if (name === 'once') this.once.add(start.place.file);
    const text = `#pragma ${spell(name === 'unroll' ? this.macros.expand(operands) : operands)}`;
    return [{ ...start, kind: 'directive', text }];
  }
}

function unquoted(literal: Token[]): Token[] {
  const text = spell(literal).slice(1, -1);
  return tokenize(text.replace(/\\(["\\])/g, '$1'));
}

function macroNameIn(operands: Token[], place: Place): string {
  return new Cursor(operands, place).name('the name of a macro').text;
}

/** The tokens that a C compiler would parse, of these sources one after another. Throws `SourceError`. */
export function preprocess(sources: Source[], options: PreprocessOptions = {}): Token[] {
  return preprocessed(sources, options).tokens;
}

/** The same, with the macros as they stand at the end. */
export function preprocessed(sources: Source[], options: PreprocessOptions): { tokens: Token[]; macros: Macros } {
  const preprocessor = new Preprocessor(options);
  const { macros } = preprocessor;
  for (const [name, value] of Object.entries(options.macros ?? {}))
    preprocessor.strictly(() => macros.defineGiven(name, value, sources[0].file));
  return { tokens: macros.expand([], { lines: preprocessor.read(sources) }), macros };
}
