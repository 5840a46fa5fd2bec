import { expect, test } from 'vitest';
import { signedNoise } from '../../app/arrays/random.ts';
import { ArrayPool } from '../../app/engine/array-pool.ts';
import { cpu, openSession } from '../support/devices.ts';

/** A pool on a real session, and the bytes that its buffers take. */
function countingPool(spareBytes) {
  const [session, held] = [openSession(), new Set()];
  const createBuffer = (bytes) => {
    const memory = session.createBuffer(bytes);
    held.add(memory);
    return { ...memory, release: () => (held.delete(memory), memory.release()) };
  };
  const pool = Object.assign(new ArrayPool({ ...session, createBuffer }, cpu.device), { spareBytes });
  return { pool, heldBytes: () => [...held].reduce((total, { bytes }) => total + bytes, 0) };
}

test('spare arrays stay within their budget, with the copies that held samples make', () => {
  const { pool, heldBytes } = countingPool(2 ** 20);
  for (let size = 1; size <= 40; size++) {
    const out = pool
      .provide({ out: { type: 'float', shape: [2 ** 14 + size], use: 'out' } }, { fresh: true })
      .get('out');
    for (let number = 1; number < 8; number++) out.copy(number);
  }
  pool.provide({}, { fresh: false });
  expect(heldBytes()).toBeGreaterThan(2 ** 19);
  expect(heldBytes()).toBeLessThanOrEqual(2 ** 20);
});

test.each(['in', 'inout'])('a spare %s array is filled again only if it has lost its fill', (use) => {
  const { pool } = countingPool(2 ** 24);
  let fills = 0;
  const fill = { key: 'noise', write: (chunk, first) => (fills++, signedNoise(1).write(chunk, first)) };
  const provide = () => pool.provide({ a: { type: 'float', shape: [999], use, fill } }, { fresh: true }).get('a');
  const first = [...provide().download()];
  pool.provide({ other: { type: 'int', shape: [5], use: 'out' } }, { fresh: true });
  provide().memory.write(40, Float32Array.of(7));
  expect(fills).toBe(1);
  expect([...provide().download()]).toEqual(first);
  expect(fills).toBe(use === 'in' ? 2 : 1);
});
