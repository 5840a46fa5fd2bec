import { BrookError, leftOut } from '../error.ts';
import type { Expression } from '../tree.ts';
import { INT, vector } from '../types.ts';
import type { Token } from './tokens.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0' };

/** `real` is the type of `1.5`, which has no suffix to say. */
export function literalOf({ kind, text, place }: Token, real: 'float' | 'double'): Expression {
  if (kind === 'quoted') {
    const [, escape, letter] = /^'(\\?)(.)'$/.exec(text) ?? [];
    if (!letter) throw leftOut(place, 'A string');
    return { kind: 'literal', type: INT, place, value: ((escape && ESCAPES[letter]) || letter).charCodeAt(0) };
  }
  const whole = /^(0x[\da-f]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/i.exec(text);
  if (whole) {
    const value = /^0\d/.test(whole[1]) ? parseInt(whole[1], 8) : Number(whole[1]);
    if (value >= 2 ** 32) throw new BrookError(place, `${text} does not fit 32 bits. Write it as a float.`);
    return { kind: 'literal', type: value >= 2 ** 31 || /u/i.test(whole[2]) ? vector('uint') : INT, place, value };
  }
  const [, digits, suffix] = /^(?!\d+$)((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)([fl]?)$/i.exec(text) ?? [];
  if (!digits) throw new BrookError(place, `"${text.slice(0, 40)}" is not a number.`);
  const scalar = /f/i.test(suffix) ? 'float' : real;
  const value = scalar === 'float' ? Math.fround(Number(digits)) : Number(digits);
  if (!Number.isFinite(value)) throw new BrookError(place, `${text} is too large for a ${scalar}.`);
  return { kind: 'literal', type: vector(scalar), place, value };
}
