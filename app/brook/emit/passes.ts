// How a reduction is cut into launches.
import { product, vectorBytes } from '../../arrays/elements.ts';
import { structLayout, type Size } from '../../c/layout.ts';
import { tileOf, type Call } from '../program.ts';
import type { Expression, Kernel } from '../tree.ts';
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
  team: number;
  chunks: number;
}

/** The reference's bound on rounding assumes that no more terms than this are added in sequence. */
const LONGEST_RUN = 16;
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

/** Whether the body is one commutative operation, so that the order of elements affects only rounding. */
function commutes({ body }: Kernel): boolean {
  const [statement] = body;
  if (body.length !== 1 || statement.kind !== 'evaluate' || statement.value.kind !== 'assign') return false;
  const { target, value } = statement.value;
  let operands: Expression[] = [];
  if (value.kind === 'arithmetic' && '+*&|^'.includes(value.operator)) operands = [value.left, value.right];
  if (value.kind === 'intrinsic' && (value.name === 'min' || value.name === 'max')) operands = value.args;
  const roles = [target, ...operands].map((node) => node.kind === 'variable' && node.variable.role);
  return ['accumulator,accumulator,input', 'accumulator,input,accumulator'].includes(roles.join());
}

export function passesOf(call: Call, pack: number, chosen: number[] | null, machine: Machine): Pass[] {
  const { source, tile, element } = tileOf(call);
  // A barrier is costly on a CPU, where a further pass is cheap.
  const hasTeams = chosen !== null || machine.kind !== 'cpu';
  const isInterleaved = hasTeams && commutes(call.kernel);
  const fitting = Math.min(256, machine.maxGroupSize, powerOfTwoFrom(LOCAL_BYTES / nativeSize(element).bytes));
  const passOver = (length: number, units: number, run: number): Pass => {
    const items = Math.ceil(units / run);
    const group = chosen
      ? product(chosen)
      : hasTeams
        ? fitting
        : autoGroup([items * product(call.domain)], 'buffer', machine)[0];
    // A team is a power of two that divides its group.
    const team = hasTeams ? Math.min(group & -group, powerOfTwoFrom(items)) : 1;
    return { length, run, group, hasTeams, isInterleaved, team, chunks: Math.ceil(items / team) };
  };
  const passes = [
    passOver(
      product(tile),
      Math.ceil(product(tile) / pack),
      machine.kind === 'cpu' || isInterleaved
        ? LONGEST_RUN
        : Math.min(LONGEST_RUN, Math.max(2, Math.floor(GPU_RUN_BYTES / (pack * bytesOfElement(source))))),
    ),
  ];
  for (let [{ chunks }] = passes; chunks > 1; chunks = passes[passes.length - 1].chunks)
    passes.push(passOver(chunks, chunks, LONGEST_RUN));
  return passes;
}
