import { constantValue } from '../../c/constant.ts';
import type { Macros } from '../../c/macros.ts';
import { preprocessed } from '../../c/preprocess.ts';
import { attempt, has, spell, tokenize, type Token } from '../../c/tokens.ts';
import { OPENCL_MACROS, Unit } from '../../c/unit.ts';
import { evaluate, ExpressionError, narrow, type Numeric } from '../../expression/index.ts';
import { unlessThrown } from '../../model/errors.ts';
import { sizeOf } from './sizes.ts';

/** A source as a typical compiler reads it: its declarations, and what its macros come to. */
export class Reading {
  readonly text: string;
  readonly unit: Unit;
  /** The compiled lines as they are written, directives too. */
  readonly lines: Token[][] = [];
  private readonly macros: Macros;
  private wholes: Map<string, Numeric> | undefined;

  /** `given` are the macros of the command line. Throws `SourceError`. */
  constructor(text: string, given: Record<string, string>, predefined: object = OPENCL_MACROS) {
    this.text = text;
    const onLine = (line: Token[]): void => void this.lines.push(line);
    const read = preprocessed([{ file: '', text }], { macros: { ...predefined, ...given }, isLenient: true, onLine });
    this.unit = new Unit(read.tokens);
    this.macros = read.macros;
  }

  /** The `#define` lines of macros that take no brackets. */
  get definitions(): { name: string; body: Token[] }[] {
    return this.lines.flatMap(([hash, word, name, ...body]) =>
      hash.text === '#' && word?.text === 'define' && this.macros.known.get(name?.text)?.parameters === null
        ? { name: name.text, body }
        : [],
    );
  }

  /** Of a macro, a constant or `sizeof(TYPE)`. Undefined where that is no number. */
  numberOf(name: string): Numeric | undefined {
    const isSize = name.startsWith('sizeof(');
    if (!isSize && !this.macros.known.has(name)) return this.constants().get(name);
    const tokens = attempt(() => this.macros.expand(tokenize(name)));
    if (!tokens?.length) return undefined;
    if (isSize) return sizeOf({ type: tokens.slice(2, -1), members: null }, this.unit)?.bytes;
    const whole = attempt(() => constantValue(tokens, tokens[0].place));
    if (whole !== null) return narrow(whole);
    const value = unlessThrown(() => evaluate(spell(tokens).replace(/\((float|double)\)/g, '')), null, ExpressionError);
    return typeof value === 'number' ? value : undefined;
  }

  /** The whole numbers of file scope, which C++ has in place of macros. */
  private constants(): Map<string, Numeric> {
    if (this.wholes) return this.wholes;
    const found = new Map<string, bigint>();
    for (const { name, type, scope, initialiser } of this.unit.declarations) {
      if (
        !name ||
        scope === null ||
        initialiser.length === 0 ||
        !has(type, /^const(expr)?$/) ||
        has(type, /^(float|double)$/)
      )
        continue;
      const value = attempt(() => constantValue(initialiser, name.place, ({ text }) => found.get(text)));
      if (value !== null) found.set(name.text, value);
    }
    return (this.wholes = new Map([...found].map(([name, value]) => [name, narrow(value)])));
  }
}
