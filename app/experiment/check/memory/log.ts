// Reads Oclgrind's log, which has a paragraph for each fault of each work-item.
import { unlessThrown } from '../../../model/errors.ts';

/** Names the file in which the device process lists its launches, as JSON. */
export const LAUNCHES_VARIABLE = 'WEIR_LAUNCH_LOG';

export interface LoggedLaunch {
  kernel: string;
  dimensions: number;
  /** One without an address is local memory. `valueBytes` is null for `void *`. */
  pointers: { name: string; bytes: number; valueBytes: number | null; address?: string }[];
}

/** Oclgrind counts constant memory as global. */
export type Space = 'global' | 'local' | 'private';

export interface Address {
  space: Space;
  /** The number of the allocation. A null pointer's is 0. */
  block: number;
  /** Bytes from its start, and negative before it. */
  offset: number;
}

/** What one party to a fault did. A copy that a whole group makes has no work-item. */
export interface Access {
  item?: number[];
  group?: number[];
  verb: 'reads' | 'writes' | 'updates' | 'uses';
  /** In the text that the compiler got. */
  place?: { line: number; column: number };
}

export type Fault = { kernel: string; accesses: Access[] } & (
  | { kind: 'outside'; address: Address; bytes: number }
  | { kind: 'race'; address: Address }
  | { kind: 'index'; index: number; extent: number }
  | { kind: 'misaligned' | 'other-barrier' }
  | { kind: 'barrier'; reached: number; groupSize: number }
  | { kind: 'other'; text: string }
);

export interface Log {
  launches: LoggedLaunch[];
  faults: Fault[];
  /** Oclgrind reported no more after so many faults. */
  stoppedAfter: number | null;
  /** It goes on after an instruction that it cannot simulate, and a clean report would then be false. */
  fatalError: string | null;
}

/** The bits of an address below the number of its allocation. */
const OFFSET_BITS: Record<Space, number> = { global: 48, local: 48, private: 32 };

/** An access just before an allocation looks like one far into the allocation before it. */
export function addressOf(space: Space, address: bigint): Address {
  const offset = BigInt.asIntN(OFFSET_BITS[space], address);
  const block = BigInt.asUintN(64, address - offset) >> BigInt(OFFSET_BITS[space]);
  return { space, block: Number(block), offset: Number(offset) };
}

const VERBS: [RegExp, Access['verb']][] = [
  [/^(%\S+ = )?call .*@_Z\d+atom/, 'updates'],
  [/^store |^call .*@_Z\d+(vstore|write_image)/, 'writes'],
  [/^%\S+ = (load |call .*@_Z\d+(vload|read_image))/, 'reads'],
];

function accessOf(text: string, otherwise: Access['verb'] = 'uses'): Access {
  const ids = (pattern: RegExp): number[] | undefined => pattern.exec(text)?.[1].split(',').map(Number);
  const instruction = /^\t {2}(.*)/m.exec(text)?.[1] ?? '';
  const [, line, column] = /^\tAt line (\d+)(?: \(column (\d+)\))?/m.exec(text) ?? [];
  return {
    item: ids(/Global\(([\d,]+)\)/),
    group: ids(/(?:Group|Work-group: )\(([\d,]+)\)/),
    verb: VERBS.find(([pattern]) => pattern.test(instruction))?.[1] ?? otherwise,
    place: line ? { line: Number(line), column: Number(column) || 1 } : undefined,
  };
}

function faultOf(paragraph: string): Fault | [] {
  const kernel = /^\tKernel: +(.*)/m.exec(paragraph)?.[1];
  if (kernel === undefined) return [];
  const [text] = paragraph.split('\n');
  const [, space, hex] = /at (global|constant|local|private) memory address (0x[\da-f]+)/.exec(text) ?? [];
  const address = hex ? addressOf(space === 'constant' ? 'global' : (space as Space), BigInt(hex)) : null;
  const parties = paragraph.split(/^\t(?:First|Second) entity:/m).slice(1);
  if (address && parties.length === 2)
    return { kind: 'race', kernel, address, accesses: parties.map((party) => accessOf(party)) };

  const [, direction, bytes] = /^Invalid (read|write) of size (\d+)/.exec(text) ?? [];
  const verb = direction ? (direction === 'read' ? 'reads' : 'writes') : undefined;
  const common = { kernel, accesses: [accessOf(paragraph, verb)] };
  if (address && bytes) return { ...common, kind: 'outside', address, bytes: Number(bytes) };
  const [, index, extent] = /^Index \((-?\d+)\) exceeds static array size \((\d+)\)/.exec(text) ?? [];
  if (index)
    return { ...common, kind: 'index', index: Number(BigInt.asIntN(64, BigInt(index))), extent: Number(extent) };
  if (/not aligned|^Unaligned/.test(text)) return { ...common, kind: 'misaligned' };
  const [, reached, groupSize] = /Only (\d+) out of (\d+) work-items executed barrier/.exec(paragraph) ?? [];
  if (reached) return { ...common, kind: 'barrier', reached: Number(reached), groupSize: Number(groupSize) };
  if (text.endsWith('divergence detected (barrier)')) return { ...common, kind: 'other-barrier' };
  return { ...common, kind: 'other', text: text.replace(/ address 0x\w+/, '') };
}

/** Either text may end anywhere, since the process may have been stopped. */
export function readLog(text: string, launches: string): Log {
  const wholeLines = text.slice(0, text.lastIndexOf('\n') + 1).replaceAll('\r\n', '\n');
  const paragraphs = wholeLines.split(/^(?=\S)/m);
  return {
    launches: unlessThrown(() => JSON.parse(launches) as LoggedLaunch[], []),
    faults: paragraphs.flatMap(faultOf),
    stoppedAfter: Number(/(\d+) errors generated - suppressing/.exec(text)?.[1]) || null,
    fatalError: /OCLGRIND FATAL ERROR.*\n(.*)/.exec(text)?.[1] ?? null,
  };
}
