// A kernel with a `vout` is launched twice. The first launch counts each invocation's pushes, prefix sums turn the
// counts into offsets, and the second launch writes. Both run one compiled kernel, so that they round alike.
import { product, roundUp } from '../../arrays/elements.ts';
import type { Code } from '../../plan/code.ts';
import type { Call, Stream } from '../program.ts';
import { voutsOf, type Variable, type Vout } from '../tree.ts';
import { autoGroup } from '../tuning.ts';
import { Signature, type Argument, type Emitter, type Launch } from './entry.ts';

/** The counts that one work-item adds up. With no barrier, the sums suit any device and group. */
const RUN = 32;

/** The name of the kernel's parameter that is 0 in the first launch and 1 in the second. */
export const IS_WRITING = 'is_writing';

/** Level 0 has a number for each invocation, and each further level one for each run of the level below. */
export function offsetsArgument(name: string, vout: Variable, step: string, level: number, length: number): Argument {
  const scratch = `offsets of ${vout.name} in ${step}${level > 0 ? `, level ${level}` : ''}`;
  return { declaration: `__global uint *restrict ${name}`, scratch, bytes: 4 * length };
}

function prefixSums(emitter: Emitter, { domain, streams }: Call, vout: Vout, step: string): Launch[] {
  const { memory, machine } = emitter;
  const lengths = [product(domain)];
  while (lengths[lengths.length - 1] > 1) lengths.push(Math.ceil(lengths[lengths.length - 1] / RUN));
  const at = (name: string, level: number): Argument => offsetsArgument(name, vout, step, level, lengths[level]);
  const levels = lengths.slice(1).map((_, level) => level);
  const sweep = (name: string, comment: string, code: Code, level: number): Launch => {
    const signature = new Signature(emitter);
    signature.args.push(at('counts', level), at('sums', level + 1));
    signature.count('count', lengths[level]);
    const local = autoGroup([lengths[level + 1]], 'buffer', machine);
    const opening = [
      `const uint run = get_global_id(0), first = run * ${RUN}, end = min(first + ${RUN}, count);`,
      'if (first >= count) return;',
    ];
    const global = [roundUp(lengths[level + 1], local[0])];
    return emitter.launch(name, comment, [opening, code], { global, local, isGroupFree: true, args: signature.args });
  };
  const up = ['uint sum = 0;', 'for (uint at = first; at < end; at++) sum += counts[at];', 'sums[run] = sum;'];
  const down = [
    'for (uint at = first, sum = sums[run]; at < end; at++) {',
    '  const uint own = counts[at];',
    '  counts[at] = sum;',
    '  sum += own;',
    '}',
  ];
  const ups = levels.map((level) => sweep('vout_sums', `Adds up each run of ${RUN} counts.`, up, level));

  const [signature, handle] = [
    new Signature(emitter),
    { name: 'total', type: vout.count.type, pack: 1, isWritten: true },
  ];
  signature.args.push(at('sums', levels.length));
  signature.stream(handle, streams.get(vout.count) as Stream);
  const total = emitter.launch(
    'vout_total',
    'Stores the number of pushes, and starts the offsets at 0.',
    ['const uint at = 0;', memory.store(handle, memory.siteAt(handle, 'at'), 'sums[0]'), 'sums[0] = 0;'],
    { global: [1], local: [1], args: signature.args },
  );
  const comment = 'Replaces each count by the sum of those before it.';
  return [...ups, total, ...levels.toReversed().map((level) => sweep('vout_offsets', comment, down, level))];
}

/** All launches of a call, given the one that writes its outputs. */
export function withCounting(emitter: Emitter, call: Call, writing: Launch, step: string): Launch[] {
  const vouts = voutsOf(call.kernel);
  if (vouts.length === 0) return [writing];
  const args = writing.args.map((arg) => (arg.declaration === `uint ${IS_WRITING}` ? { ...arg, values: [0] } : arg));
  return [{ ...writing, args }, ...vouts.flatMap((vout) => prefixSums(emitter, call, vout, step)), writing];
}
