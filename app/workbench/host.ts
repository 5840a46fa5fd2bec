import { availableParallelism, cpus, hostname, machine, release, totalmem, type } from 'node:os';
import type { Host } from '../model/run.ts';

export function describeHost(): Host {
  return {
    name: hostname(),
    os: `${type()} ${release()} ${machine()}`,
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    cores: availableParallelism(),
    memoryBytes: totalmem(),
  };
}
