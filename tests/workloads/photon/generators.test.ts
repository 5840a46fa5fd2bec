import { expect, test } from 'vitest';
import { kernelSource } from '../../../app/plan/source.ts';
import { openSession } from '../../support/devices.ts';

/** The words that one work-item writes to `out`. */
function wordsFrom(generator, count, body) {
  const library = kernelSource('photon/lanes.cl', 'photon/functions.cl', 'photon/seed.cl', `photon/${generator}.cl`);
  const session = openSession();
  const program = session.build(`${library}\n__kernel void probe(__global uint *out) {${body}}`, ['-DLANES=1']);
  const memory = session.createBuffer(4 * count);
  program.bind('probe', [{ memory }], [1], [1]).enqueue();
  const words = new Uint32Array(count);
  memory.read(0, words);
  session.release();
  return words;
}

test('the lattice follows its test vector bit for bit', () => {
  const words = wordsFrom(
    'lattice',
    23,
    `uint seeds[] = {123456789, 362436069, 521288629, 88675123, 2000000000};
    Generator state;
    for (int i = 0; i < SITES; i++) state.x[i] = seeds[i] * 0x1p-32f;
    for (int done = 0;; done++) {
      if (done <= 2 || done == 200) for (int i = 0; i < SITES; i++) *out++ = as_uint(state.x[i]);
      if (done == 200) break;
      lattice_step(&state);
    }
    for (int i = 0; i < 3; i++) *out++ = as_uint(exp(-scattering_length(&state)));`,
  );
  const rows = [0, 5, 10, 15].map((at) => Array.from(words.slice(at, at + 5), (word) => word.toString(16)).join(' '));
  expect(rows).toEqual([
    '3ceb79a3 3dacd2af 3df891de 3ca92266 3eee6b28',
    '3e9e3d36 3eda6680 3da5a475 3f7ecae5 3de4b4e1',
    '3f7a7a45 3e983ec8 3c99d2e7 3ecb2a8b 3f5aaacf',
    '3f193c74 3f11b367 3f11e4bd 3f29ad3f 3f4dec3b',
  ]);
  const draws = [0.1785749, 0.6666007, 0.8262271].map((draw) => expect.closeTo(draw, 6));
  expect([...new Float32Array(words.buffer, 80)]).toEqual(draws);
});

test('xorshift128+ follows its definition in whole numbers', () => {
  let [p, q] = [0x0123456789abcdefn, 0xfedcba9876543211n];
  const body = `Generator state = {${p}UL, ${q}UL}; for (int i = 0; i < 100; i++) out[i] = as_uint(uniform(&state));`;
  const expected = Array.from({ length: 100 }, () => {
    const a = BigInt.asUintN(64, p ^ (p << 23n));
    [p, q] = [q, a ^ q ^ (a >> 18n) ^ (q >> 5n)];
    return Number(BigInt.asUintN(32, p + q) >> 9n) * 2 ** -23;
  });
  expect([...new Float32Array(wordsFrom('xorshift', 100, body).buffer)]).toEqual(expected);
});
