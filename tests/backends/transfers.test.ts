import { expect, test } from 'vitest';
import { openSession } from '../support/devices.ts';

const session = openSession();
const program = session.build('__kernel void twice(__global int *x) { x[get_global_id(0)] *= 2; }', []);
const COUNT = 2 ** 18;
const BYTES = 4 * COUNT;
const ramp = Int32Array.from({ length: COUNT }, (_, at) => at);

function contentsOf(memory) {
  const values = new Int32Array(COUNT);
  memory.read(0, values);
  return values;
}

test.each(['pageable', 'pinned'])('half of %s memory goes up on the side queue and comes back doubled', (place) => {
  const [host, first, second] = [
    session.createHostMemory(BYTES, place),
    ...[0, 1].map(() => session.createBuffer(BYTES)),
  ];
  host.write(0, ramp);
  const half = { byteOffset: BYTES / 2, bytes: BYTES / 2, queue: 'main' };
  const upload = session.bindCopy({ ...half, from: host, to: first, queue: 'side' }).enqueueTimed();
  session.joinQueues();
  session.bindCopy({ ...half, from: first, to: second }).enqueue();
  const kernel = program.bind('twice', [{ memory: second }], [COUNT], null).enqueueTimed();
  session.bindCopy({ ...half, from: second, to: host }).enqueue();
  const mark = session.mark();
  mark.wait();
  expect(contentsOf(host).every((value, at) => value === (at < COUNT / 2 ? at : 2 * at))).toBe(true);
  expect(kernel.read().start).toBeGreaterThanOrEqual(upload.read().end);
  for (const held of [mark, upload, kernel, host, first, second]) held.release();
});

test('a kernel uses mapped memory between an unmap and a map', () => {
  const memory = session.createHostMemory(BYTES, 'mapped');
  memory.write(0, ramp);
  session.bindHandover(memory, 'unmap').enqueue();
  program.bind('twice', [{ memory }], [COUNT], null).enqueue();
  session.bindHandover(memory, 'map-for-reading').enqueue();
  session.finish();
  expect(contentsOf(memory).every((value, at) => value === 2 * at)).toBe(true);
  memory.release();
});
