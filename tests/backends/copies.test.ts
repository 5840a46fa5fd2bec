import { expect, test } from 'vitest';
import { describeBackends, describeCuda } from '../support/backends.ts';

const TWICE = '__kernel void twice(__global int *x) { x[get_global_id(0)] *= 2; }';
const COUNT = 2 ** 18;
const BYTES = 4 * COUNT;
const ramp = Int32Array.from({ length: COUNT }, (_, at) => at);

function contentsOf(memory) {
  const values = new Int32Array(COUNT);
  memory.read(0, values);
  return values;
}

describeBackends('transfers', (bench) => {
  test.each(['pageable', 'pinned'])('half of %s memory goes up on the side queue and comes back doubled', (place) => {
    const { session } = bench;
    const program = session.build(TWICE, []);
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
    const { session } = bench;
    const program = session.build(TWICE, []);
    const memory = session.createHostMemory(BYTES, 'mapped');
    memory.write(0, ramp);
    session.bindHandover(memory, 'unmap').enqueue();
    program.bind('twice', [{ memory }], [COUNT], null).enqueue();
    session.bindHandover(memory, 'map-for-reading').enqueue();
    session.finish();
    expect(contentsOf(memory).every((value, at) => value === 2 * at)).toBe(true);
    memory.release();
  });
});

describeCuda('a graph', (bench) => {
  test('runs nothing while it is recorded, and all of it at each replay', () => {
    const memory = bench.bufferOf(Int32Array.of(1));
    const twice = bench.session.build(TWICE, []).bind('twice', [{ memory }], [1], null);
    const graph = bench.session.record(() => [0, 1, 2].forEach(() => twice.enqueue()));
    expect(bench.read(memory, Int32Array)).toEqual([1]);
    graph.enqueue();
    graph.enqueueTimed().release();
    expect(bench.read(memory, Int32Array)).toEqual([64]);
    graph.release();
  });
});
