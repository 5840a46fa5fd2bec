import { afterAll, beforeAll, describe } from 'vitest';
import { cpu, inventory, openSession } from './devices.ts';

export const cuda = inventory.targets.find(({ device }) => device.api === 'cuda');

/** What a test does with a session. It is opened once its suite starts. */
export function benchOn(target) {
  const bench = {
    target,
    session: null,
    bufferOf(data) {
      const memory = bench.session.createBuffer(data.byteLength);
      memory.write(0, data);
      return memory;
    },
    read(memory, Type = Float32Array) {
      const data = new Type(memory.bytes / Type.BYTES_PER_ELEMENT);
      memory.read(0, data);
      return [...data];
    },
    run(source, args, global, local = null, options = []) {
      const program = bench.session.build(source, options);
      const launch = program.bind('k', args, global, local);
      launch.enqueue();
      bench.session.finish();
      launch.release();
      program.release();
    },
  };
  beforeAll(() => void (bench.session = openSession(target)));
  afterAll(() => bench.session.release());
  return bench;
}

export function describeCuda(subject, suite) {
  describe.skipIf(!cuda)(`${subject} through CUDA [gpu]`, () => suite(benchOn(cuda)));
}

/** The same tests for each back end. */
export function describeBackends(subject, suite) {
  describe(`${subject} through OpenCL`, () => suite(benchOn(cpu)));
  describeCuda(subject, suite);
}
