import { describe, expect, test } from 'vitest';
import { openSession } from '../support/devices.ts';
import { roundsOf } from './support.ts';

const SOURCE = 'kernel void k(global int *a, global int *b) { a[get_global_id(0)] += 1; }';
const [KERNEL, COPY] = [{ kernel: 'k' }, { copy: { from: 'a', to: 'b' } }];

describe.each([[{ start: 0n, end: 0n }], [{ start: 0n }], [{ end: 0n }]])('a driver whose copies have %o', (lost) => {
  function roundOf(steps) {
    const session = openSession();
    const bindCopy = session.bindCopy.bind(session);
    session.bindCopy = (copy) => {
      const launch = bindCopy(copy);
      const enqueueTimed = () => {
        const real = launch.enqueueTimed();
        return { ...real, read: () => ({ ...real.read(), ...lost }) };
      };
      return { ...launch, enqueueTimed };
    };
    const args = { a: { shape: [64], fill: 1 }, b: { shape: [64], fill: 0 } };
    return roundsOf(SOURCE, { global: [64], args, steps }, { session })();
  }

  test("has shares from the host's clock, and copies of no length in its timeline", () => {
    const { clock, kernels, details } = roundOf([KERNEL, COPY, KERNEL]);
    expect(clock).toBe('device');
    expect(kernels.map(({ name, launches }) => `${launches} ${name}`)).toEqual(['2 k', '1 (copy)']);
    for (const { seconds } of kernels) expect(seconds).toSatisfy((each) => each > 1e-9 && each < 60);
    const copy = details.timeline.commands.find(({ kind }) => kind === 'copy');
    expect([copy.started, copy.ended]).toEqual([copy.called, copy.called]);
  });

  test("times a sample between two copies on the host's clock", () => {
    expect(roundOf([COPY, KERNEL, COPY]).clock).toBe('host');
  });
});
