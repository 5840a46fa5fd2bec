// The arrays of a launch: which arguments share one, and its type and shape.
import { dataBytes, elementBytes, lanesOf, vectorBytes, type VectorType } from '../../arrays/elements.ts';
import type { ArrayFormat } from '../../arrays/files/npy.ts';
import {
  CHANNEL_TYPES,
  IMAGE_TYPES,
  LAYERED_TYPES,
  NORMALIZED_TYPES,
  USUAL_ORDERS,
} from '../../backends/opencl/codes.ts';
import { typeName } from '../../experiment/bind/by-value.ts';
import type { ArgumentSpec } from '../../model/experiments/experiment.ts';
import { lazy } from '../../model/lists.ts';
import { CHANNEL_ORDERS } from '../../plan/resources.ts';
import type { Passed } from '../kernel/signature.ts';
import { readStored, type Stored } from '../record/contents.ts';
import type { ArgumentOf } from '../messages.ts';
import type { Snapshot } from '../record/recording.ts';
import { Refusal } from '../refusal.ts';
import { nameOfCode } from './values.ts';

type Member = Passed<ArgumentOf<'buffer' | 'image'>>;

/** Equal keys mean equal bytes. */
export interface Data {
  key: string;
  read(): Buffer;
}

interface Form {
  /** Its entry, but for the file and the use. */
  keys: Record<string, ArgumentSpec>;
  /** Null for a raw file, which takes whatever type the compiler finds. */
  format: ArrayFormat | null;
}

export interface CapturedArray extends Form {
  name: string;
  /** The parameters that get it, each with the byte at which its part begins. The first has its name. */
  members: (Member & { byteOffset: number })[];
  before: Data;
  /** Undefined where the launch changed nothing in it. */
  after?: Data;
}

const startOf = ({ given }: Member): number => (given.kind === 'buffer' ? given.offset : 0);
const endOf = (member: Member): number => startOf(member) + member.given.size;
const rangeOf = (member: Member): string => `${startOf(member)} ${endOf(member)}`;

/** Parts of a buffer that overlap are one array. If nothing wrote them, copies do as well, and suit any device's alignment. */
function sharing(members: Member[], snapshot: Snapshot): Member[][] {
  const groups: Member[][] = [];
  for (const member of members.toSorted((a, b) => startOf(a) - startOf(b))) {
    const group = groups.find((some) =>
      some.some((other) => other.given.memory === member.given.memory && endOf(other) > startOf(member)),
    );
    if (group) group.push(member);
    else groups.push([member]);
  }
  return groups.flatMap((group) =>
    group.some(({ index }) => snapshot.after.has(index)) ? [group] : [...Map.groupBy(group, rangeOf).values()],
  );
}

function formatOf(vector: VectorType, shape: number[]): ArrayFormat {
  return { type: vector.element, shape: vector.width > 1 ? [...shape, lanesOf(vector)] : shape };
}

function imageForm(name: string, { type, order: code, channel, region }: ArgumentOf<'image'>): Form {
  const [plain, layered] = [nameOfCode<string>(IMAGE_TYPES, type), nameOfCode<string>(LAYERED_TYPES, type)];
  if (!plain && !layered) throw new Refusal(`${name} is an image1d_buffer_t, which an experiment cannot pass.`);
  const order = Object.entries(CHANNEL_ORDERS).find(([, each]) => each.code === code);
  const width = order?.[1].channels ?? Number(nameOfCode<string>(USUAL_ORDERS, code));
  const exact = nameOfCode(CHANNEL_TYPES, channel);
  const element = exact ?? nameOfCode(NORMALIZED_TYPES, channel);
  if (!width || !element)
    throw new Refusal(
      `${name} is an image of order 0x${code.toString(16)} and type 0x${channel.toString(16)}. An experiment has no packed or depth formats.`,
    );
  const shape = region.slice(0, Number(plain ?? layered)).toReversed();
  const image = plain ? `${plain}d` : `${Number(layered) - 1}d-array`;
  return {
    keys: {
      image,
      type: typeName({ element, width }),
      ...(!exact && { normalized: true }),
      ...(order && { order: order[0] }),
      shape,
    },
    format: formatOf({ element, width }, shape),
  };
}

/** A run takes the type of the first parameter. Bytes at the end that make no whole number are left out. */
function bufferForm(members: Member[], bytes: number): Form {
  const [{ vector, struct, isComposite, typeName: written }] = members.toSorted((a, b) => a.index - b.index);
  const isMixed = members.some((other) => other.vector?.element !== vector?.element);
  if (vector && bytes >= elementBytes(vector.element)) {
    const type = bytes % vectorBytes(vector) === 0 || isMixed ? vector : { ...vector, width: 1 };
    const shape = [Math.floor(bytes / vectorBytes(type))];
    return { keys: isMixed ? { shape } : { type: typeName(type), shape }, format: formatOf(type, shape) };
  }
  if (struct && bytes % struct.bytes === 0 && members.every((other) => other.typeName === written)) {
    const count = bytes / struct.bytes;
    return { keys: { shape: [count] }, format: { type: 'uchar', shape: [count, struct.bytes], struct } };
  }
  if (!isComposite) return { keys: { format: 'raw' }, format: null };
  return { keys: written === 'void*' && !isMixed ? { type: 'uchar' } : {}, format: { type: 'uchar', shape: [bytes] } };
}

function joined(parts: { stored: Stored; byteOffset: number }[], bytes: number): Data {
  const read = (): Buffer => {
    if (parts[0].stored.bytes >= bytes) return readStored(parts[0].stored).subarray(0, bytes);
    const whole = Buffer.alloc(bytes);
    for (const { stored, byteOffset } of parts) readStored(stored).copy(whole, byteOffset);
    return whole;
  };
  return { key: parts.map(({ stored, byteOffset }) => `${stored.key}@${byteOffset}`).join(), read: lazy(read) };
}

export function arraysOf(passed: Passed[], snapshot: Snapshot): CapturedArray[] {
  const all = passed.filter((parameter): parameter is Member => 'memory' in parameter.given);
  return sharing(all, snapshot).map((group) => {
    const [first] = group;
    const members = group.map((member) => ({ ...member, byteOffset: startOf(member) - startOf(first) }));
    const bytes = Math.max(...group.map(endOf)) - startOf(first);
    const form = first.given.kind === 'image' ? imageForm(first.name, first.given) : bufferForm(group, bytes);
    const dataOf = (...times: Map<number, Stored>[]): Data => {
      const parts = members.flatMap(({ index, byteOffset }) =>
        times
          .flatMap((time) => time.get(index) ?? [])
          .slice(0, 1)
          .map((stored) => ({ stored, byteOffset })),
      );
      return joined(parts, form.format ? dataBytes(form.format) : bytes);
    };
    const hasChanged = group.some(({ index }) => snapshot.after.has(index));
    const after = hasChanged ? dataOf(snapshot.after, snapshot.before) : undefined;
    return { name: first.name, members, ...form, before: dataOf(snapshot.before), after };
  });
}
