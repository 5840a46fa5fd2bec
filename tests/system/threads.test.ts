import { expect, test } from 'vitest';
import { fillFrom, valuesFrom } from '../../app/arrays/fill.ts';
import { overPieces, sharedArray } from '../../app/arrays/pieces.ts';
import { defaultFill, randomFill } from '../../app/arrays/random-fills.ts';
import { signedNoise } from '../../app/arrays/random.ts';
import { isPortable, pack, unpack } from '../../app/system/portable.ts';
import { inStages } from '../../app/system/stages.ts';
import { allowThreads, alongside } from '../../app/system/threads.ts';
import { transformStages } from '../../app/workloads/fft/reference.ts';
import { computed, hostCopy } from '../../app/workloads/reference.ts';

allowThreads();

const same = (a, b) => Buffer.from(a.buffer).equals(Buffer.from(b.buffer));
const normal = randomFill({ kind: 'normal', parameters: [0, 1], seed: 0 }, 'x', 'float');

test('a function can be sent only if all that it was made from can', () => {
  const values = [normal.write, unpack(structuredClone(pack(normal.write)))].map((write) =>
    valuesFrom({ write }, 'float', 9),
  );
  expect(values[1]).toEqual(values[0]);
  expect(isPortable({ write: normal.write, into: sharedArray('float', 4) })).toBe(true);
  expect(isPortable({ write: normal.write, into: new Float32Array(4) })).toBe(false);
  expect(isPortable(new Map([[1, 2]]))).toBe(false);
  expect(isPortable(fillFrom('', 'float', (index) => index).write)).toBe(false);
});

test.each([
  ['float', normal],
  ['float', defaultFill('x', 'float')],
  ['short', defaultFill('x', 'short')],
  ['double', signedNoise(1)],
])('the threads fill %s as one alone does', (type, fill) => {
  const shared = valuesFrom(fill, type, 2 ** 23 + 3);
  const alone = shared.slice().fill(0);
  fill.write(alone, 0);
  expect(same(shared, alone)).toBe(true);
});

test.each([[[2 ** 18]], [[64, 32, 128]]])('the threads transform %j as one alone does, and back', (size) => {
  let chores = 0;
  const { values, stages } = hostCopy(signedNoise(2), 'double', 2 ** 20);
  const input = computed(hostCopy(signedNoise(2), 'double', 2 ** 20));
  computed({ values, stages: [...stages, ...transformStages(values, size, false)] }, () => chores++);
  const alone = input.slice();
  inStages(transformStages(alone, size, false));
  expect([chores, same(values, alone)]).toEqual([1, true]);
  inStages(transformStages(values, size, true));
  expect(values.every((value, at) => Math.abs(value - input[at]) < 1e-13)).toBe(true);
});

test('the threads go on working after the main one has failed beside them', () => {
  const values = sharedArray('float', 2 ** 22);
  const fail = () => {
    throw new Error('no build');
  };
  expect(() => alongside(fail, () => overPieces(values, 0, normal.write))).toThrow('no build');
  expect(
    same(
      valuesFrom(normal, 'float', 2 ** 22),
      valuesFrom({ write: (...given) => normal.write(...given) }, 'float', 2 ** 22),
    ),
  ).toBe(true);
});
