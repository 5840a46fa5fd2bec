import { writeFileSync } from 'node:fs';
import { dataBytes } from '../arrays/elements.ts';
import { releasing, type Memory, type Session } from '../backends/backend.ts';
import { LAUNCHES_VARIABLE, type LoggedLaunch } from '../experiment/check/memory/log.ts';
import { kernelSource } from '../plan/source.ts';
import type { Built, Step } from '../plan/workload.ts';
import type { DeviceArray } from './device-array.ts';

/** A simulator's log has only addresses. This writes down which of them each kernel's parameters stand for. */
export function logLaunches(session: Session, built: Built, steps: Step[], arrays: Map<string, DeviceArray>): void {
  const path = process.env[LAUNCHES_VARIABLE];
  if (!path) return;
  const probe = session.build(kernelSource('address.cl'), []);
  const answer = session.createBuffer(BigUint64Array.BYTES_PER_ELEMENT);
  const addressOf = (memory: Memory): string => {
    const address = new BigUint64Array(1);
    const launch = probe.bind('address_of', [{ memory }, { memory: answer }], [1], [1]);
    releasing([launch], () => {
      launch.enqueue();
      answer.read(0, address);
    });
    return String(address[0]);
  };
  releasing([answer, probe], () => {
    const launches = steps.map(({ kernel, args, global }): LoggedLaunch => {
      const pointers = built.signature(kernel).flatMap(({ name, bytes: valueBytes }, at): LoggedLaunch['pointers'] => {
        const given = args[at];
        if (typeof given !== 'string')
          return 'localBytes' in given ? [{ name, valueBytes, bytes: given.localBytes }] : [];
        const array = arrays.get(given);
        if (!array || array.spec.image) return [];
        return [{ name, valueBytes, bytes: dataBytes(array.spec), address: addressOf(array.memory) }];
      });
      return { kernel, dimensions: global.length, pointers };
    });
    writeFileSync(path, JSON.stringify(launches));
  });
}
