import { product } from '../../arrays/elements.ts';
import { gcd } from '../../model/numbers.ts';
import { areEqual } from '../program.ts';
import { isWritten } from '../tree.ts';
import { bounded, move, record } from './contents.ts';
import { encode } from './fixed.ts';
import { OVERHEAD, type Compiled } from './launch.ts';
import { TooLarge } from './machine.ts';

/** Elements that are computed in a row. */
const BLOCK = 64;

function invoker({
  call,
  machine,
  body,
  position,
  bound,
  scatter,
  pushes,
  group,
}: Compiled): (element: number) => void {
  const [width, height, depth] = call.domain;
  const outputs = bound
    .filter(({ parameter }) => parameter.role === 'output')
    .map(({ contents, slots, scales }) => ({
      target: contents.forWriting(),
      slots,
      scales,
      outcome: bounded(slots.length),
    }));
  const inputs = bound
    .filter(({ parameter }) => parameter.role === 'input' || call.kept.has(parameter))
    .map(({ contents, slots, scales }) => ({
      contents,
      slots,
      scales,
      isResized: !areEqual(contents.extent, call.domain),
    }));
  const needsPosition = call.kernel.usesPosition || inputs.some(({ isResized }) => isResized);
  let [element, x, y, z] = [0, 0, 0, 0];
  const path = (isFirst: boolean): void => {
    for (const { contents, slots, scales, isResized } of inputs) {
      const { extent } = contents;
      const row = isResized
        ? Math.floor((z * extent[2]) / depth) * extent[1] + Math.floor((y * extent[1]) / height)
        : 0;
      contents.load(
        isResized ? row * extent[0] + Math.floor((x * extent[0]) / width) : element,
        machine,
        slots,
        scales,
      );
    }
    scatter?.startPath();
    group?.startPath();
    for (const each of pushes) each.startPath();
    body();
    for (const { outcome, slots, scales } of outputs) {
      if (scales) encode(machine, slots, scales);
      record(outcome, 0, machine, slots, isFirst);
    }
  };
  const moveTo = (index: number): void => {
    element = index;
    if (needsPosition) {
      const row = (index / width) | 0;
      x = index - row * width;
      z = (row / height) | 0;
      y = row - z * height;
      machine.values[position[0]] = x;
      machine.values[position[1]] = y;
      machine.values[position[2]] = z;
    }
    machine.work += scatter || pushes.length > 0 ? 5 * OVERHEAD : OVERHEAD;
  };
  const rehearse = (index: number, afterPath: () => void): boolean => {
    moveTo(index);
    const invoke = (): boolean =>
      machine.explore((isFirst) => {
        path(isFirst);
        afterPath();
      });
    return scatter ? scatter.rehearse(invoke) : invoke();
  };
  return (index) => {
    group?.enter(index, rehearse);
    moveTo(index);
    const isDecided = machine.explore(path);
    scatter?.endInvocation(isDecided);
    for (const each of pushes) each.endInvocation(isDecided);
    for (const { target, outcome } of outputs) move(outcome, 0, target, index, outcome.values.length, isDecided);
  };
}

/** Past `limit` steps, it stops if `maySample`, and otherwise throws. */
export function map(compiled: Compiled, limit: number, maySample: boolean): void {
  const { call, machine, scatter, pushes, group, bound } = compiled;
  const count = product(call.domain);
  const blocks = Math.ceil(count / BLOCK);
  // A stride near the golden section spreads any number of blocks evenly, starting with the last and the first.
  let stride = maySample ? Math.floor(blocks * 0.618) || 1 : 1;
  while (gcd(stride, blocks - 1 || 1) > 1) stride++;
  const [invoke, sample] = [invoker(compiled), new Uint8Array(maySample ? count : 0)];
  scatter?.start();
  group?.start();
  for (const each of pushes) each.start();
  for (let done = 0, next = 0; done < blocks; done++) {
    if (machine.work > limit) {
      if (!maySample) throw new TooLarge();
      const include = (element: number): void => {
        invoke(element);
        sample[element] = 1;
      };
      for (const { parameter, contents } of bound)
        if (isWritten(parameter)) Object.assign(contents, { sample, include });
      return;
    }
    // Pushes are appended in order. A group is rehearsed once, before any of its members has changed a stream.
    const first = (pushes.length > 0 || group ? done : done === 0 ? blocks - 1 : next) * BLOCK;
    if (done > 0) next = (next + stride) % (blocks - 1);
    for (let element = first; element < first + BLOCK && element < count; element++) invoke(element);
    if (maySample) sample.fill(1, first, first + BLOCK);
    if (!maySample && done === 16 && (machine.work / done) * blocks > 4 * limit) throw new TooLarge();
  }
  scatter?.end();
  for (const each of pushes) each.end();
}
