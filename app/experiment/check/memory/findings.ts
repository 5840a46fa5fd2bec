// Says what Oclgrind found in the kernel's own terms: the array, the index and the work-item.
import { dirname, resolve } from 'node:path';
import { product } from '../../../arrays/elements.ts';
import { macrosAfter } from '../../../c/options.ts';
import { attempt } from '../../../c/tokens.ts';
import { likelyUnit, Unit } from '../../../c/unit.ts';
import type { Diagnostic, Place } from '../../../model/experiments/experiment.ts';
import { topOf } from '../../../model/experiments/mistake.ts';
import { fileNameOf, formatCount, plural } from '../../../model/format.ts';
import { originsOf } from '../../../model/line-map.ts';
import { cached, distinctBy } from '../../../model/lists.ts';
import { capitalised } from '../../../model/wording.ts';
import type { Compiled } from '../../language.ts';
import { ArrayFinder, type NamedArray } from './arrays.ts';
import type { Access, Address, Fault, Log } from './log.ts';

const idsOf = (ids: number[], dimensions: number): string =>
  dimensions === 1 ? String(ids[0]) : `(${ids.slice(0, dimensions).join(', ')})`;

function whoMade({ item, group }: Access, dimensions: number): string {
  if (item) return `work-item ${idsOf(item, dimensions)}`;
  return group ? `work-group ${idsOf(group, dimensions)}` : 'a work-item';
}

/** The first index takes what is left over, so it is the one that is out of range. */
function indicesOf(flat: number, shape: number[]): number[] {
  return shape.map((extent, axis) => {
    const steps = Math.floor(flat / product(shape.slice(axis + 1)));
    return axis === 0 ? steps : ((steps % extent) + extent) % extent;
  });
}

/** `tile[4][1]`, or null where the array's layout is not known. */
function elementAt(array: NamedArray | null, offset: number): string | null {
  if (!array?.shape || !array.valueBytes) return null;
  const indices = indicesOf(Math.floor(offset / array.valueBytes), array.shape);
  return array.name + indices.map((index) => `[${index}]`).join('');
}

function sizeOf({ name, shape = [] }: NamedArray): string {
  return `${name} has ${shape.length > 1 ? `${shape.join(' × ')} values` : plural(product(shape), 'value')}`;
}

const somewhereIn = ({ space }: Address, array: NamedArray | null): string =>
  `${space} memory${array ? ` through ${array.name}` : ''}`;

function outside({ address, bytes }: Extract<Fault, { kind: 'outside' }>, array: NamedArray | null): string {
  if (address.block === 0) return 'through a null pointer';
  const [first, last] = [address.offset, address.offset + bytes - 1].map((offset) => elementAt(array, offset));
  if (!array || !first) return `out of bounds in ${somewhereIn(address, array)}`;
  if (array.shape?.length === 0) return `outside ${array.name}, which is a single value`;
  const elements = first === last ? first : `${first} to ${last}`;
  return `${elements}, ${address.offset < 0 ? `before the start of ${array.name}` : `but ${sizeOf(array)}`}`;
}

function badIndex({ index, extent }: Extract<Fault, { kind: 'index' }>, array: NamedArray | null): string {
  const { name = 'an array', shape = [] } = array ?? {};
  if (!array || shape.filter((each) => each === extent).length !== 1)
    return `${name} with the index ${index}, in a dimension that has ${plural(extent, 'value')}`;
  return `${name}${shape.map((each) => `[${each === extent ? index : '…'}]`).join('')}, but ${sizeOf(array)}`;
}

/** `otherLine` is that of a race's second access, if it is another. */
function describe(fault: Fault, array: NamedArray | null, dimensions: number, otherLine: string): string {
  const [one, other] = fault.accesses;
  const who = whoMade(one, dimensions);
  switch (fault.kind) {
    case 'outside':
      return `${who} ${one.verb} ${outside(fault, array)}.`;
    case 'index':
      return `${who} ${one.verb} ${badIndex(fault, array)}.`;
    case 'misaligned':
      return `${who} ${one.verb} ${array?.name ?? 'memory'} at an address that is not aligned to the type of the access.`;
    case 'barrier':
      return `Only ${fault.reached} of the ${fault.groupSize} work-items of ${who} reach this barrier. All must, or none.`;
    case 'other-barrier':
      return `${who} waits at another barrier than the rest of its work-group.`;
    case 'other':
      return `${fault.text}${one.item || one.group ? `, in ${who}` : ''}.`;
    case 'race': {
      const element = elementAt(array, fault.address.offset) ?? somewhereIn(fault.address, array);
      const why =
        String(one.group) === String(other.group) ? 'with no barrier between them' : 'from another work-group';
      return `Data race: ${who} ${one.verb} ${element}, and ${whoMade(other, dimensions)} ${other.verb} it${otherLine}, ${why}.`;
    }
  }
}

const lineOf = ({ place }: Access): number => place?.line ?? Infinity;
const idsFirstSlowest = ({ item, group }: Access): number[] => (item ?? group ?? []).toReversed();
const compareLists = (a: number[], b: number[]): number => a.map((each, at) => each - b[at]).find(Boolean) ?? 0;
const inOrder = (a: Access, b: Access): number =>
  lineOf(a) - lineOf(b) || compareLists(idsFirstSlowest(a), idsFirstSlowest(b));

function unitOf({ source, options }: Compiled): Unit {
  return attempt(() => likelyUnit(source, macrosAfter(options))) ?? new Unit([]);
}

interface Found {
  fault: Fault;
  array: NamedArray | null;
}

/** Oclgrind reports some accesses twice. `here` are the faults at one place in the source, to one array. */
function withoutRepeats(here: Found[]): Found[] {
  const index = here.map(({ fault }) => fault).find((fault) => fault.kind === 'index');
  const strays = here.map(({ fault }) => fault).filter((fault) => fault.kind === 'outside');
  const { shape = [], valueBytes = 1 } = here[0].array ?? {};
  // The address tells more than the index, unless an inner index is at fault.
  const [outermost] = indicesOf(Math.floor((strays.at(0)?.address.offset ?? NaN) / valueBytes), shape);
  const dropped = index && (outermost === index.index ? 'index' : 'outside');
  // `a[i] += x` is a read and a write.
  const isWritten = here.some(({ fault }) => fault.kind !== 'race' && fault.accesses[0].verb === 'writes');
  return here.filter(
    ({ fault }) =>
      fault.kind === 'race' || (fault.kind !== dropped && !(isWritten && fault.accesses[0].verb === 'reads')),
  );
}

/** In the order of the source, whatever order the simulator's threads reported them in. */
function withArrays({ faults, launches }: Log, compiled: Compiled): Found[] {
  const unit = unitOf(compiled);
  const [finders, arrays] = [new Map<string, ArrayFinder>(), new Map<string, NamedArray | null>()];
  // An atomic function is reported twice in the same words.
  const sorted = distinctBy(faults, (fault) => JSON.stringify(fault))
    .map((fault) => ({ ...fault, accesses: fault.accesses.toSorted(inOrder) }))
    .sort(({ accesses: a }, { accesses: b }) => inOrder(a[0], b[0]) || inOrder(a[a.length - 1], b[b.length - 1]));
  const found = sorted.map((fault) => {
    const { kernel, accesses } = fault;
    const { space, block } = 'address' in fault ? fault.address : ({} as Partial<Address>);
    const finder = cached(finders, kernel, () => new ArrayFinder(unit, kernel, launches));
    const candidates = accesses.map((access) =>
      cached(arrays, JSON.stringify([kernel, access.place, space, block]), () => finder.find(access, { space, block })),
    );
    return { fault, array: candidates.find((each) => each?.shape) ?? candidates[0] };
  });
  const byPlace = Map.groupBy(found, ({ fault, array }) => JSON.stringify([fault.accesses[0].place, array?.name]));
  return [...byPlace.values()].flatMap(withoutRepeats);
}

/** Faults of one kind, to one array on one line, become one finding: that of the first work-item. */
export function findingsOf(log: Log, compiled: Compiled, file: string): Diagnostic[] {
  if (log.faults.length === 0) return [];
  const origins = originsOf(compiled.source);
  const placeOf = ({ place }: Access): Place | [] => {
    const origin = place && origins[place.line];
    return origin ? { file: resolve(dirname(file), origin.file), line: origin.line, column: place.column } : [];
  };
  const alike = Map.groupBy(withArrays(log, compiled), ({ fault, array }) => {
    const [{ verb }] = fault.accesses;
    const side = fault.kind === 'outside' ? [verb, fault.address.offset < 0] : fault.kind === 'other' && fault.text;
    return JSON.stringify([fault.kind, fault.accesses.map(lineOf), array?.name, side]);
  });
  return [...alike.values()].map((same) => {
    const [{ fault, array }] = same;
    const [place = topOf(file), other = place] = fault.accesses.flatMap(placeOf);
    const otherLine =
      other.file !== place.file
        ? ` at ${fileNameOf(other.file)}:${other.line}`
        : other.line !== place.line
          ? ` at line ${other.line}`
          : '';
    const dimensions = log.launches.find(({ kernel }) => kernel === fault.kernel)?.dimensions ?? 3;
    const more =
      same.length > 1
        ? ` The line ${fault.kind === 'outside' ? 'goes out of bounds' : 'does this'} ${formatCount(same.length)} times.`
        : '';
    return { ...place, severity: 'error', message: capitalised(describe(fault, array, dimensions, otherLine)) + more };
  });
}
