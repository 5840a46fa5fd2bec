import { product } from '../../arrays/elements.ts';
import { WrongResult } from '../../model/errors.ts';
import { range } from '../../plan/code.ts';
import { tileOf } from '../program.ts';
import { bounded, move, record, type Bounded } from './contents.ts';
import { decode, encode } from './fixed.ts';
import { OVERHEAD, type Compiled } from './launch.ts';
import { TooLarge, type Slots } from './machine.ts';

const MAX_TRIPLES = 256;

/** Throws `WrongResult` where the first two elements of `folded`, (a b) c and a (b c), are plainly not the same. */
function requireAssociative(name: string, { values, errors }: Bounded, lanes: number): void {
  for (let lane = 0; lane < lanes; lane++) {
    const [left, right] = [values[lane], values[lanes + lane]];
    const room = 4 * (errors[lane] + errors[lanes + lane]);
    if (!(Math.abs(left - right) > room + (room > 0 ? 1e-4 * Math.abs(left) : 0))) continue;
    const [first, second] = [left, right].map((value) => (Number.isInteger(value) ? value : +value.toPrecision(7)));
    throw new WrongResult(
      `${name} has no one answer: three of its elements give ${first} or ${second}, depending on which two are folded first. Partial results pass through the same body, so it must be associative: r += a * a is not. Map first, then reduce.`,
    );
  }
}

/** Reduces in pairs, then pairs of pairs, which keeps both the order and a tight bound on the rounding. */
export function reduce({ machine, body, call, bound }: Compiled, limit: number): void {
  const [input, total] = ['input', 'accumulator'].flatMap((role) =>
    bound.filter(({ parameter }) => parameter.role === role),
  );
  const { contents, scales } = input;
  const { lanes, extent } = contents;
  const [{ tile }, target, stack, outcome] = [
    tileOf(call),
    total.contents.forWriting(),
    bounded(34 * lanes),
    bounded(lanes),
  ];
  if (product(extent) * 2 * OVERHEAD > limit) throw new TooLarge();
  let [height, isDecided] = [0, true];
  const indicesAt = (level: number): number[] => range(lanes).map((lane) => level * lanes + lane);
  const push = (element: number): void => {
    const { values, errors } = contents;
    for (let lane = 0; lane < lanes; lane++) {
      stack.values[height * lanes + lane] = values[element * lanes + lane];
      stack.errors[height * lanes + lane] = errors ? errors[element * lanes + lane] : 0;
    }
    if (scales) decode(stack, indicesAt(height), scales);
    height++;
  };
  const fetch = (level: number, slots: Slots): void => {
    for (let lane = 0; lane < lanes; lane++) {
      machine.values[slots[lane]] = stack.values[level * lanes + lane];
      machine.errors[slots[lane]] = stack.errors[level * lanes + lane];
      if (stack.errors[level * lanes + lane] > 0 && contents.isWhole[lane] && !scales?.[lane]) machine.giveUp();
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
  /** The index in the source of element number `turn` of the tile that starts at this corner. */
  const elementAt = ([left, top, front]: number[], turn: number): number => {
    const row = Math.floor(turn / tile[0]);
    return (
      ((front + Math.floor(row / tile[1])) * extent[1] + top + (row % tile[1])) * extent[0] + left + (turn % tile[0])
    );
  };
  // Tests associativity first: a body that lacks it would pass if the device happened to use the host's order.
  for (let first = 0; first + 2 < length; first += Math.ceil(length / MAX_TRIPLES)) {
    const [a, b, c] = [0, 1, 2].map((offset) => elementAt([0, 0, 0], first + offset));
    [height, isDecided] = [0, true];
    for (const element of [a, b, null, c, null, a, b, c, null, null]) {
      if (element === null) fold();
      else push(element);
    }
    if (isDecided) requireAssociative(call.kernel.name, stack, lanes);
  }
  for (let at = 0; at < product(call.domain); at++) {
    const corner = [
      (at % across) * tile[0],
      (Math.floor(at / across) % down) * tile[1],
      Math.floor(at / (across * down)) * tile[2],
    ];
    [height, isDecided] = [0, true];
    for (let count = 0; count < length;) {
      const start = elementAt(corner, count);
      for (let element = start; element < start + tile[0]; element++) {
        push(element);
        for (let pairs = ++count; (pairs & 1) === 0; pairs >>= 1) fold();
        if ((machine.work += OVERHEAD) > limit) throw new TooLarge();
      }
    }
    while (height > 1) fold();
    if (total.scales) encode(stack, indicesAt(0), total.scales);
    move(stack, 0, target, at, lanes, isDecided);
  }
}
