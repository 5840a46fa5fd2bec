import { expect, test } from 'vitest';
import { sequenceOf } from '../../app/engine/commands.ts';
import { DeviceArray } from '../../app/engine/device-array.ts';
import { Sampler } from '../../app/engine/sampler.ts';
import { cpu, openSession } from '../support/devices.ts';

const session = openSession();
const program = session.build(
  `__kernel void twice(__global float *x) { x[get_global_id(0)] *= 2; }
   __kernel void slow(__global float *x) { for (int i = 0; i < 3000000; i++) *x = *x * 0.5f + 1; }`,
  [],
);

function onesOnDevice() {
  const fill = { key: 'ones', write: (chunk) => chunk.fill(1) };
  const array = new DeviceArray(
    session,
    { type: 'float', shape: [4], use: 'inout', fill },
    cpu.device.maxAllocationBytes,
  );
  array.reset();
  return array;
}

test.each(['device', 'host'])('an in-place buffer is restored before each sample on the %s clock', (clock) => {
  const array = onesOnDevice();
  const launch = program.bind('twice', [{ memory: array.memory }], [4], null);
  const samples = new Sampler(session, sequenceOf([launch], 3), () => array.restore()).sample(7, clock);
  expect(samples.filter((seconds) => seconds > 0)).toHaveLength(7);
  let values;
  array.scan((chunk) => (values = [...chunk]));
  expect(values).toEqual([8, 8, 8, 8]);
});

test("the device's clock is used unless it is missing or disagrees with the host's", () => {
  const launch = program.bind('slow', [{ memory: onesOnDevice().memory }], [1], null);
  const scaledBy = (scale) => ({
    ...launch,
    enqueueTimed() {
      const real = launch.enqueueTimed();
      return { ...real, read: () => ({ start: scale(real.read().start), end: scale(real.read().end) }) };
    },
  });
  const clockFor = (launches, on = session) => new Sampler(on, sequenceOf(launches, 1), () => undefined).chooseClock();
  expect(clockFor([launch])).toBe('device');
  expect(clockFor([scaledBy((time) => time / 42n)])).toBe('host');
  expect(clockFor([scaledBy((time) => time * 42n)])).toBe('host');
  expect(clockFor([launch], { ...session, hasClock: false })).toBe('host');
});
