import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError } from '../error.ts';
import { parseConstant } from './constants.ts';
import { Cursor } from './cursor.ts';
import { Macros } from './macros.ts';
import { MAX_TOKENS, tokenize, tooLong, type Token } from './tokens.ts';

export interface Source {
  file: string;
  text: string;
}

export interface Surroundings {
  macros?: Record<string, string>;
  /** Null for a header that is not there, which is taken for the host's. */
  header?(name: string, from: string): Source | null;
}

interface Conditional {
  place: Place;
  isActive: boolean;
  /** No later branch may be taken. */
  isSettled: boolean;
  hasElse: boolean;
}

const MAX_INCLUDE_DEPTH = 32;
const IGNORED = ['', 'line', 'warning', 'ident', 'import'];

class Preprocessor {
  readonly output: Token[] = [];
  readonly macros = new Macros();
  private readonly surroundings: Surroundings;
  private readonly once = new Set<string>();
  private tokensRead = 0;

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  read({ file, text }: Source, depth: number): void {
    const tokens = tokenize(text, file);
    if ((this.tokensRead += tokens.length) > MAX_TOKENS) throw tooLong(tokens[0].place);
    const open: Conditional[] = [];
    const isDirective = ({ text, startsLine }: Token): boolean => startsLine && text === '#';
    for (let start = 0, end = 1; start < tokens.length; start = end++) {
      const first = tokens[start];
      while (end < tokens.length && !(isDirective(first) ? tokens[end].startsLine : isDirective(tokens[end]))) end++;
      const isActive = open.at(-1)?.isActive ?? true;
      if (isDirective(first)) {
        const [name, operands] = [end > start + 1 ? tokens[start + 1].text : '', tokens.slice(start + 2, end)];
        if (/^(if|ifn?def|elif|else|endif)$/.test(name)) this.branch(name, operands, first.place, open);
        else if (isActive) this.obey(name, operands, first.place, depth);
      } else if (isActive) {
        for (const token of this.macros.expand(tokens.slice(start, end))) this.output.push(token);
        if (this.output.length > MAX_TOKENS) throw tooLong(first.place);
      }
    }
    if (open.length > 0) throw new BrookError(open[open.length - 1].place, 'This conditional has no #endif.');
  }

  private branch(name: string, operands: Token[], place: Place, open: Conditional[]): void {
    if (name.startsWith('if'))
      open.push({ place, isActive: false, isSettled: open.at(-1)?.isActive === false, hasElse: false });
    const current = name === 'endif' ? open.pop() : open.at(-1);
    if (!current) throw new BrookError(place, `This #${name} has no #if.`);
    if (name === 'endif') return;
    if (current.hasElse) throw new BrookError(place, `This #${name} comes after #else.`);
    current.hasElse = name === 'else';
    current.isActive = !current.isSettled && (current.hasElse || this.holds(name, new Cursor(operands, place)));
    current.isSettled ||= current.isActive;
  }

  private holds(directive: string, line: Cursor): boolean {
    const isDefined = (): boolean => this.macros.has(line.name('the name of a macro').text);
    if (directive.endsWith('def')) return isDefined() === (directive === 'ifdef');
    const number = (token: Token, value: boolean): Token => ({ ...token, kind: 'number', text: value ? '1' : '0' });
    const [tokens, { place }] = [[] as Token[], line.peek()];
    while (!line.isDone) {
      const token = line.next();
      const hasBrackets = token.text === 'defined' && line.accept('(');
      tokens.push(token.text === 'defined' ? number(token, isDefined()) : token);
      if (hasBrackets) line.expect(')');
    }
    const expanded = this.macros.expand(tokens).map((token) => (token.kind === 'name' ? number(token, false) : token));
    const condition = new Cursor(expanded, place);
    const value = parseConstant(condition);
    if (!condition.isDone) throw condition.expected('the end of the condition');
    return value !== 0;
  }

  private obey(name: string, operands: Token[], place: Place, depth: number): void {
    const line = new Cursor(operands, place);
    if (name === 'define') this.macros.define(line);
    else if (name === 'undef') this.macros.remove(line.name('the name of a macro').text);
    else if (name === 'error') throw new BrookError(place, `#error ${operands.map(({ text }) => text).join(' ')}`);
    else if (name === 'pragma') {
      if (line.sees('once')) this.once.add(place.file);
    } else if (name === 'include') {
      const quoted = this.macros.expand(operands).at(0);
      const header = quoted?.kind === 'quoted' && this.surroundings.header?.(quoted.text.slice(1, -1), place.file);
      if (!header || this.once.has(header.file)) return;
      if (depth >= MAX_INCLUDE_DEPTH) throw new BrookError(place, `Headers nest at most ${MAX_INCLUDE_DEPTH} deep.`);
      this.read(header, depth + 1);
    } else if (!IGNORED.includes(name) && !/^\d/.test(name)) throw new BrookError(place, `Unknown directive #${name}.`);
  }
}

export function preprocess(sources: Source[], surroundings: Surroundings): Token[] {
  const preprocessor = new Preprocessor(surroundings);
  const top = { file: sources[0].file, line: 1, column: 1 };
  for (const [name, value] of Object.entries(surroundings.macros ?? {}))
    preprocessor.macros.define(new Cursor(tokenize(`${name} ${value}`, top.file), top));
  for (const source of sources) preprocessor.read(source, 0);
  return preprocessor.output;
}
