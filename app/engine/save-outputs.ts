import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npyHeader } from '../arrays/files/npy.ts';
import { forNumpy } from '../arrays/widen.ts';
import type { Output } from '../plan/workload.ts';
import { writeFileAtomically } from '../system/atomic-write.ts';
import { distinctNames } from '../system/file-names.ts';
import type { DeviceArray } from './device-array.ts';

export function outputsOf(arrays: Map<string, DeviceArray>): Output[] {
  return [...arrays]
    .filter(([, { isOutput }]) => isOutput)
    .map(([name, array]) => ({ ...array.spec, name, scan: (visit) => array.scan(visit) }));
}

export function saveOutputs(outputs: Output[], folder: string): void {
  const files = distinctNames(outputs.map(({ name }) => `${name}.npy`));
  for (const [at, output] of outputs.map(forNumpy).entries()) {
    writeFileAtomically(join(folder, files[at]), (file) => {
      writeFileSync(file, npyHeader(output));
      output.scan((chunk) => writeFileSync(file, chunk));
    });
  }
}
