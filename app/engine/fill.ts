import { dataBytes, roundUp, scalar } from '../arrays/elements.ts';
import type { Launch, Program, Session } from '../backends/backend.ts';
import { cached } from '../model/lists.ts';
import { kernelSource } from '../plan/source.ts';
import type { DeviceArray } from './device-array.ts';

const GROUP = 256;

const programs = new WeakMap<Session, Program>();

/** By a kernel, since not every API can fill with eight bytes, and each can time a kernel. */
export function bindFill(session: Session, { spec, memory }: DeviceArray, value: Uint8Array): Launch {
  const program = cached(programs, session, () => session.build(kernelSource('fill.cl'), []));
  const [kernel, count] = [`fill_${value.length}`, dataBytes(spec) / value.length];
  const group = Math.min(GROUP, program.maxGroupSize(kernel));
  return program.bind(kernel, [{ memory }, { value }, scalar('ulong', count)], [roundUp(count, group)], [group]);
}
