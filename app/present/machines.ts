import { formatBytes, plural } from '../model/format.ts';
import type { Host, RunHeader } from '../model/results/run.ts';
import { listOf } from '../model/wording.ts';
import { shardTally } from './shards.ts';

const processorOf = ({ cpu, cores, memoryBytes }: Host): string =>
  `${cpu}, ${plural(cores, 'core')}, ${formatBytes(memoryBytes)}`;

/** Where a run was measured. Equal machines share a line, since a Slurm run may have hundreds. */
export function machineFacts({ host, machines = {}, devices, batch }: RunHeader): [name: string, value: string][] {
  const named = Object.entries(machines).map(([name, machine]) => ({ name, machine }));
  if (devices.some((device) => !device.host)) named.unshift({ name: host.name, machine: host });
  const alike = [...Map.groupBy(named, ({ machine }) => `${machine.os} ${processorOf(machine)}`).values()];
  const facts = alike.flatMap((group): [string, string][] => [
    [group.length > 1 ? 'Hosts' : 'Host', `${listOf(group.map(({ name }) => name))}, ${group[0].machine.os}`],
    ['Processor', processorOf(group[0].machine)],
  ]);
  return batch ? [['Slurm', shardTally(batch)], ...facts] : facts;
}
