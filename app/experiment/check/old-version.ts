// Lines up the arrays of two versions of an experiment, so that the old one can serve as a reference.
import { isDeepStrictEqual } from 'node:util';
import { product } from '../../arrays/elements.ts';
import { formatCount } from '../../model/format.ts';
import type { TypedArray } from '../bind/arrays.ts';
import type { CaseProgram } from '../bind/program.ts';
import type { Refill } from '../language.ts';
import { isOutput } from './expectations.ts';

type Arrays = Record<string, TypedArray>;

export interface Version {
  arrays: Arrays;
  program: CaseProgram;
  source: string;
}

export interface Alignment {
  /** The old name of each of the new version's arrays. */
  names: Map<string, string>;
  /** Why the outputs may rightly differ; null where both versions are given the same problem. */
  change: string | null;
}

const lengthOf = ({ shape }: TypedArray): number => product(shape);

/** By name. Those left over are taken to have been renamed: inputs and outputs each in their order. */
function oldNamesOf(own: Arrays, old: Arrays): Map<string, string> {
  const names = new Map(Object.keys(own).flatMap((name) => (name in old ? [[name, name] as const] : [])));
  const gone = Object.keys(old).filter((name) => !(name in own) && old[name].use !== 'scratch');
  for (const [name, { use, fill }] of Object.entries(own)) {
    const at = gone.findIndex((other) => Boolean(old[other].fill) === Boolean(fill));
    if (!names.has(name) && use !== 'scratch' && at >= 0) names.set(name, gone.splice(at, 1)[0]);
  }
  return names;
}

/** An edited kernel may need another count, as when it takes four values at a time. It never needs another factor. */
function changedScalar(own: Version, old: Version): string | undefined {
  return [...own.program.args].find(([name, argument]) => {
    const before = old.program.args.get(name);
    if (argument.kind !== 'scalar' || before?.kind !== 'scalar') return false;
    const isCount = [...argument.values, ...before.values].every((value) => Number.isInteger(Number(value)));
    return !isDeepStrictEqual(argument.values, before.values) && (!isCount || own.source === old.source);
  })?.[0];
}

/** Text says why the outputs cannot be compared. */
export function align(own: Version, old: Version): Alignment | string {
  const names = oldNamesOf(own.arrays, old.arrays);
  let change: string | null = null;
  for (const [name, array] of Object.entries(own.arrays).filter(([, { use }]) => use !== 'scratch')) {
    const oldName = names.get(name);
    if (oldName === undefined) {
      if (isOutput(array) && !array.fill) return `The old version has no output like ${name}.`;
      change = `The old version has no input like ${name}.`;
    } else if (lengthOf(old.arrays[oldName]) !== lengthOf(array)) {
      const [now, before] = [array, old.arrays[oldName]].map((each) => formatCount(lengthOf(each)));
      if (isOutput(array) && !array.fill) return `${name} has ${now} values, and had ${before}.`;
      change = `${name} has ${now} values, and had ${before}.`;
    }
  }
  const scalar = changedScalar(own, old);
  return { names, change: change ?? (scalar === undefined ? null : `The argument ${scalar} has another value.`) };
}

/** Gives the old version's inputs the contents of the new one's. */
export function inputsFrom(own: Arrays, { names }: Alignment): Refill {
  const ownNames = new Map([...names].map(([name, oldName]) => [oldName, name]));
  const refilled = (oldName: string, array: TypedArray): TypedArray => {
    const name = ownNames.get(oldName);
    const model = name === undefined ? undefined : own[name];
    if (!array.fill || !model?.fill || model.type !== array.type || lengthOf(model) !== lengthOf(array)) return array;
    // Random contents follow from the array's name, which a fill's key leaves out.
    return { ...array, fill: name === oldName ? model.fill : { ...model.fill, key: `${model.fill.key} of ${name}` } };
  };
  return (old) => Object.fromEntries(Object.entries(old).map(([name, array]) => [name, refilled(name, array)]));
}
