import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileAtomically } from '../system/atomic-write.ts';
import { npyHeader } from '../workloads/npy.ts';
import type { DeviceArray } from './device-array.ts';

export function saveOutputs(arrays: Map<string, DeviceArray>, folder: string): void {
  for (const [name, array] of arrays) {
    const { use, type, shape } = array.spec;
    if (use !== 'out' && use !== 'inout') continue;
    writeFileAtomically(join(folder, `${name}.npy`), (file) => {
      writeFileSync(file, npyHeader(type, shape));
      array.scan((chunk) => writeFileSync(file, chunk));
    });
  }
}
