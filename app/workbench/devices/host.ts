import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, hostname, machine, release, totalmem, type } from 'node:os';
import type { Host } from '../../model/devices/remote.ts';
import { sum } from '../../model/lists.ts';

export function describeHost(): Host {
  return {
    name: hostname(),
    os: `${type()} ${release()} ${machine()}`,
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    cores: availableParallelism(),
    memoryBytes: totalmem(),
  };
}

/** All slices of the third-level cache together. Zero where the system does not tell. */
export function lastLevelCacheBytes(): number {
  try {
    const read = (cpu: number, name: string): string =>
      readFileSync(`/sys/devices/system/cpu/cpu${cpu}/cache/index3/${name}`, 'utf8');
    const slices = new Map(cpus().map((_, cpu) => [read(cpu, 'shared_cpu_list'), parseInt(read(cpu, 'size')) * 1024]));
    return sum([...slices.values()]);
  } catch {
    return 0;
  }
}
