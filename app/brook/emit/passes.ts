// How a reduction is cut into launches.
import { product, vectorBytes } from '../../arrays/elements.ts';
import { structLayout, type Size } from '../../c/layout.ts';
import { clamp } from '../../model/numbers.ts';
import { extentOf, tileOf, type Call } from '../program.ts';
import type { Expression, Kernel, Of } from '../tree.ts';
import { autoGroup, bytesOfElement, powerOfTwoFrom, type Machine } from '../tuning.ts';
import type { ValueType } from '../types.ts';

/** One launch of a reduction. A tile is all the input of one result, and a team of work-items reduces a chunk of it. */
export interface Pass {
  /** Elements in a tile. */
  length: number;
  /** Units that a work-item folds by itself. */
  run: number;
  group: number;
  hasTeams: boolean;
  /** Neighbouring work-items read neighbouring units. A GPU coalesces such loads, but the order is lost. */
  isInterleaved: boolean;
  /** A run is folded block by block, so it may be long. */
  hasBlocks: boolean;
  /** Each unit of a run is first folded with its like in the tile's second half, so the order is lost. */
  isHalved: boolean;
  /** Neighbouring work-items take neighbouring tiles rather than chunks of one, and partials are stored likewise. */
  isAcross: boolean;
  team: number;
  chunks: number;
}

const PLAIN = { hasTeams: false, isInterleaved: false, hasBlocks: false, isHalved: false, isAcross: false, team: 1 };

/** The reference's bound on rounding assumes that no more terms than this are added in sequence. */
export const LONGEST_SEQUENCE = 16;
/** A sequence of blocks, each a sequence of units. */
const LONGEST_CPU_RUN = LONGEST_SEQUENCE ** 2;
/** Eight of the smallest groups. */
const ITEMS_PER_CORE = 128;
/** With more in a group, cores stand idle while the last groups finish. */
const CPU_GROUP_UNITS = 2 ** 15;
/** A core reads two ranges of memory faster than one, but slower if they are close. */
const LEAST_HALVED_UNITS = 2 ** 16;
/** With smaller units, the folding is slower than memory anyway. */
const LEAST_HALVED_UNIT_BYTES = 16;
const CACHE_LINE_BYTES = 64;
/** If each work-item reads more than this in sequence, a GPU no longer coalesces their loads. */
const GPU_RUN_BYTES = 64;
const LOCAL_BYTES = 2 ** 14;

/** As OpenCL C lays it out. */
export function nativeSize(type: ValueType): Size {
  if (type.kind === 'vector') {
    const bytes = vectorBytes({ element: type.scalar, width: type.width });
    return { bytes, alignment: bytes };
  }
  return structLayout(type.fields.map((field) => nativeSize(field.type)));
}

export type Operation = Of<'arithmetic' | 'intrinsic'>;

/** The one commutative operation that is the whole body, if so. The order of elements then affects only rounding. */
export function commutativeOperation({ body }: Kernel): Operation | null {
  const [statement] = body;
  if (body.length !== 1 || statement.kind !== 'evaluate' || statement.value.kind !== 'assign') return null;
  const { target, value } = statement.value;
  let operands: Expression[] = [];
  if (value.kind === 'arithmetic' && '+*&|^'.includes(value.operator)) operands = [value.left, value.right];
  if (value.kind === 'intrinsic' && (value.name === 'min' || value.name === 'max')) operands = value.args;
  const roles = [target, ...operands].map((node) => node.kind === 'variable' && node.variable.role);
  const commutes = ['accumulator,accumulator,input', 'accumulator,input,accumulator'].includes(roles.join());
  return commutes ? (value as Operation) : null;
}

/** Whether a tile's elements follow each other in the stream's row-major order. */
export function isContiguous(call: Call): boolean {
  const { source, tile } = tileOf(call);
  const [width, height] = extentOf(source.shape);
  return tile[1] * tile[2] === 1 || (tile[0] === width && (tile[2] === 1 || tile[1] === height));
}

/** The pass over the stream, then passes over partials until each tile has one. */
function untilOne(first: Pass, overPartials: (length: number) => Pass): Pass[] {
  const passes = [first];
  for (let { chunks } = first; chunks > 1; chunks = passes[passes.length - 1].chunks) passes.push(overPartials(chunks));
  return passes;
}

function passesInTeams(call: Call, pack: number, chosen: number[] | null, machine: Machine): Pass[] {
  const { source, tile, element } = tileOf(call);
  const isInterleaved = commutativeOperation(call.kernel) !== null;
  const fitting = Math.min(256, machine.maxGroupSize, powerOfTwoFrom(LOCAL_BYTES / nativeSize(element).bytes));
  const group = chosen ? product(chosen) : fitting;
  const passOver = (length: number, units: number, run: number): Pass => {
    const items = Math.ceil(units / run);
    // A team is a power of two that divides its group.
    const team = Math.min(group & -group, powerOfTwoFrom(items));
    const chunks = Math.ceil(items / team);
    return { ...PLAIN, length, run, group, hasTeams: true, isInterleaved, team, chunks };
  };
  const run =
    machine.kind === 'cpu' || isInterleaved
      ? LONGEST_SEQUENCE
      : clamp(Math.floor(GPU_RUN_BYTES / (pack * bytesOfElement(source))), 2, LONGEST_SEQUENCE);
  const first = passOver(product(tile), Math.ceil(product(tile) / pack), run);
  return untilOne(first, (length) => passOver(length, length, LONGEST_SEQUENCE));
}

function passesAlone(call: Call, pack: number, machine: Machine): Pass[] {
  const [{ source, tile }, targets] = [tileOf(call), product(call.domain)];
  const units = Math.ceil(product(tile) / pack);
  // Narrow tiles, such as columns, share cache lines with their neighbours.
  const isNarrow = !isContiguous(call) && tile[0] * bytesOfElement(source) < CACHE_LINE_BYTES;
  const isAcross = isNarrow && units > LONGEST_SEQUENCE;
  const passOver = (length: number, units: number, longest: number, isHalved: boolean): Pass => {
    const hasBlocks = !isAcross && units > 1;
    const run = hasBlocks ? longest : LONGEST_SEQUENCE;
    const chunks = Math.ceil((isHalved ? Math.floor(length / pack / 2) : units) / run);
    const [usual] = autoGroup([chunks * targets], 'buffer', machine);
    const group = Math.min(usual, CPU_GROUP_UNITS / powerOfTwoFrom(Math.min(isHalved ? 2 * run : run, units)));
    return { ...PLAIN, length, run, group, hasBlocks, isHalved, isAcross, chunks };
  };
  const share = powerOfTwoFrom((units * targets) / (ITEMS_PER_CORE * machine.computeUnits));
  const gainsByHalves = units >= LEAST_HALVED_UNITS && pack * bytesOfElement(source) >= LEAST_HALVED_UNIT_BYTES;
  const isHalved = gainsByHalves && !isAcross && commutativeOperation(call.kernel) !== null;
  const first = passOver(product(tile), units, clamp(share, LONGEST_SEQUENCE, LONGEST_CPU_RUN), isHalved);
  return untilOne(first, (length) => passOver(length, length, LONGEST_CPU_RUN, false));
}

/** A barrier is costly on a CPU, where a further pass is cheap, so it has teams only in a group that was chosen. */
export function passesOf(call: Call, pack: number, chosen: number[] | null, machine: Machine): Pass[] {
  return machine.kind === 'cpu' && !chosen
    ? passesAlone(call, pack, machine)
    : passesInTeams(call, pack, chosen, machine);
}
