// Says where a case's results differ from the reference's by more than the specification allows.
import { LEAST_NORMAL, type Real } from '../../../app/arrays/elements.ts';
import { ARRAYS, isReal, LANES, type Inputs } from './inputs.ts';
import { spelt, variablesOf, type Case, type Given } from './row.ts';

export interface Difference {
  /** The call with its type, as in `float4: pow(x, y)`. */
  what: string;
  wrongLanes: number;
  examples: string[];
}

const EXAMPLES = 6;
const scratch = new DataView(new ArrayBuffer(8));

/** Its place among the numbers of its type, in which infinity follows the largest. */
function rankOf(value: number, type: Real): bigint {
  if (type === 'float') scratch.setFloat32(0, Math.abs(value));
  else scratch.setFloat64(0, Math.abs(value));
  const size = type === 'float' ? BigInt(scratch.getUint32(0)) : scratch.getBigUint64(0);
  return value < 0 ? -size : size;
}

export function isWithin(found: number, expected: number, type: Real, ulps: number, slack: number): boolean {
  if (Number.isNaN(found) || Number.isNaN(expected)) return Object.is(found, expected);
  if (slack > 0 && Math.abs(found - expected) <= slack) return true;
  if (found === 0 && expected === 0) return Object.is(found, expected);
  return Math.abs(Number(rankOf(found, type) - rankOf(expected, type))) <= Math.ceil(ulps);
}

const shown = (value: number | bigint): string => (Object.is(value, -0) ? '-0' : String(value));

export const nameOf = (each: Case): string =>
  spelt(
    `$T: ${each.row.before ?? ''} ${each.row.call}${each.row.image ? ` of ${each.row.image.channelType}` : ''}`,
    each,
  ).replace(/\s+/g, ' ');

export function compareCase(each: Case, inputs: Inputs, found: Uint8Array, expected: Uint8Array): Difference | null {
  if (Buffer.compare(found, expected) === 0) return null;
  const { row, type, result } = each;
  const [ours, theirs] = [found, expected].map((bytes) => new ARRAYS[result.element](Uint8Array.from(bytes).buffer));
  const ulps = Array.isArray(row.ulps) ? row.ulps[Number(type === 'double')] : (row.ulps ?? 0);
  const variables = variablesOf(each);
  const difference: Difference = { what: nameOf(each), wrongLanes: 0, examples: [] };
  for (let at = 0; at < ours.length; at++) {
    if (Object.is(ours[at], theirs[at])) continue;
    const [item, lane] = [Math.floor(at / result.width), at % result.width];
    const lanes = variables.map(({ name, argument, element, width }) => {
      const values = Array.from({ length: width }, (_, i) => inputs[element][argument * LANES + item * width + i]);
      return { name, values };
    });
    const numbers = lanes.flatMap(({ name, values }) => [
      [name, Number(values[lane % values.length])],
      [`${name}s`, values.map(Number)],
    ]);
    const given = { type, ...Object.fromEntries(numbers) } as Given;
    if (row.open?.[1](given)) continue;
    const [value, wanted] = [Number(ours[at]), Number(theirs[at])];
    if (row.mayFlush && value * wanted === 0 && Math.abs(value + wanted) < LEAST_NORMAL.float) continue;
    if (isReal(result.element) && isWithin(value, wanted, result.element, ulps, row.slack?.(given) ?? 0)) continue;
    // Neighbours are alike, so the examples are ever farther apart.
    if (difference.wrongLanes++ < 3 ** difference.examples.length - 1 || difference.examples.length >= EXAMPLES)
      continue;
    const where = lanes.map(({ name, values }) => {
      const read = row.isCheckedByLanes ? [values[lane]] : values;
      return `${name} = ${read.map(shown).join(' ')}`;
    });
    difference.examples.push(`${shown(ours[at])}, not ${shown(theirs[at])}, in lane ${lane} for ${where.join(', ')}`);
  }
  return difference.wrongLanes > 0 ? difference : null;
}
