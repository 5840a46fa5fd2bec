import { constantValue } from '../../c/constant.ts';
import type { Macros } from '../../c/macros.ts';
import { preprocessed } from '../../c/preprocess.ts';
import { attempt, spell, tokenize, type Token } from '../../c/tokens.ts';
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

  /** Of a macro, or of `sizeof(TYPE)`. Undefined where that is no number. */
  numberOf(name: string): Numeric | undefined {
    const isSize = name.startsWith('sizeof(');
    const tokens = isSize || this.macros.known.has(name) ? attempt(() => this.macros.expand(tokenize(name))) : null;
    if (!tokens?.length) return undefined;
    if (isSize) return sizeOf({ type: tokens.slice(2, -1), members: null }, this.unit)?.bytes;
    const whole = attempt(() => constantValue(tokens, tokens[0].place));
    if (whole !== null) return narrow(whole);
    const value = unlessThrown(() => evaluate(spell(tokens).replace(/\((float|double)\)/g, '')), null, ExpressionError);
    return typeof value === 'number' ? value : undefined;
  }
}
