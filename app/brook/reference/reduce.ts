import { product } from '../../workloads/elements.ts';
import { tileOf } from '../program.ts';
import { bounded, move, record } from './contents.ts';
import { OVERHEAD, type Compiled } from './launch.ts';
import { TooLarge, type Slots } from './machine.ts';

/** In pairs, then pairs of pairs, which keeps both the order and a tight bound on the rounding. */
export function reduce({ machine, body, call, bound }: Compiled, limit: number): void {
  const [input, total] = ['input', 'accumulator'].flatMap((role) =>
    bound.filter(({ parameter }) => parameter.role === role),
  );
  const { contents } = input;
  const { lanes, extent } = contents;
  const [{ tile }, target, stack, outcome] = [
    tileOf(call),
    total.contents.forWriting(),
    bounded(34 * lanes),
    bounded(lanes),
  ];
  if (product(extent) * 2 * OVERHEAD > limit) throw new TooLarge();
  let [height, isDecided] = [0, true];
  const push = (element: number): void => {
    const { values, errors } = contents;
    for (let lane = 0; lane < lanes; lane++) {
      stack.values[height * lanes + lane] = values[element * lanes + lane];
      stack.errors[height * lanes + lane] = errors ? errors[element * lanes + lane] : 0;
    }
    height++;
  };
  const fetch = (level: number, slots: Slots): void => {
    for (let lane = 0; lane < lanes; lane++) {
      machine.values[slots[lane]] = stack.values[level * lanes + lane];
      machine.errors[slots[lane]] = stack.errors[level * lanes + lane];
      if (stack.errors[level * lanes + lane] > 0 && contents.isWhole[lane]) machine.giveUp();
    }
  };
  const path = (isFirst: boolean): void => {
    fetch(height - 1, total.slots);
    fetch(height, input.slots);
    body();
    record(outcome, 0, machine, total.slots, isFirst);
  };
  const fold = (): void => {
    height--;
    isDecided &&= machine.explore(path);
    move(outcome, 0, stack, height - 1, lanes, true);
  };
  const [[across, down], length] = [call.domain, product(tile)];
  for (let at = 0; at < product(call.domain); at++) {
    const [left, top, front] = [
      (at % across) * tile[0],
      (Math.floor(at / across) % down) * tile[1],
      Math.floor(at / (across * down)) * tile[2],
    ];
    [height, isDecided] = [0, true];
    for (let count = 0; count < length;) {
      const row = count / tile[0];
      const start = ((front + Math.floor(row / tile[1])) * extent[1] + top + (row % tile[1])) * extent[0] + left;
      for (let element = start; element < start + tile[0]; element++) {
        push(element);
        for (let pairs = ++count; (pairs & 1) === 0; pairs >>= 1) fold();
        if ((machine.work += OVERHEAD) > limit) throw new TooLarge();
      }
    }
    while (height > 1) fold();
    move(stack, 0, target, at, lanes, isDecided);
  }
}
