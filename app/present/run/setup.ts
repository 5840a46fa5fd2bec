// When, where and how a run was measured.
import { deviceLabel, platformLabel } from '../../model/devices/device.ts';
import type { Host } from '../../model/devices/remote.ts';
import { formatBytes, formatDuration, formatUtc, plural } from '../../model/format.ts';
import { reproduceCommands } from '../../model/reproduce.ts';
import type { Run, RunHeader } from '../../model/results/run.ts';
import type { Table } from '../../model/table.ts';
import { listOf } from '../../model/wording.ts';
import { code, facts, section, table, type Block, type Form, type Section } from '../section.ts';
import { shardTally } from '../shards.ts';
import { describeSettings } from '../tuning-wording.ts';

const processorOf = ({ cpu, cores, memoryBytes }: Host): string =>
  `${cpu}, ${plural(cores, 'core')}, ${formatBytes(memoryBytes)}`;

/** Where a run was measured. Equal machines share a line, since a Slurm run may have hundreds. */
function machineFacts({ host, machines = {}, devices, batch }: RunHeader): [name: string, value: string][] {
  const named = Object.entries(machines).map(([name, machine]) => ({ name, machine }));
  if (devices.some((device) => !device.host)) named.unshift({ name: host.name, machine: host });
  const alike = [...Map.groupBy(named, ({ machine }) => `${machine.os} ${processorOf(machine)}`).values()];
  const facts = alike.flatMap((group): [string, string][] => [
    [group.length > 1 ? 'Hosts' : 'Host', `${listOf(group.map(({ name }) => name))}, ${group[0].machine.os}`],
    ['Processor', processorOf(group[0].machine)],
  ]);
  return batch ? [['Slurm', shardTally(batch)], ...facts] : facts;
}

export function runFacts(run: Run): Block {
  const { id, startedAt, finishedAt, state, request } = run;
  const took = finishedAt && formatDuration((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000);
  const traits = [state !== 'finished' && state, request.quick && 'quick', request.flushCache && 'cache flushed'];
  const tuning =
    request.tuning && describeSettings(request.tuning) + ((run.races?.length ?? 0) > 1 ? ', in each search' : '');
  return facts([
    ['Run', [id, ...traits, `Weir ${run.weirVersion}`].filter(Boolean).join(', ')],
    ['Started', formatUtc(startedAt)],
    ['Took', took],
    ...machineFacts(run),
    ['Tuning', tuning],
  ]);
}

function devicesTable({ devices }: Run): Table {
  return {
    columns: [
      ...['Device', 'Platform', 'Driver'].map((title) => ({ title })),
      ...['Compute units', 'Memory'].map((title) => ({ title, isNumeric: true })),
    ],
    rows: devices.map((device) => ({
      cells: [
        {
          text: deviceLabel(device, devices),
          aside: device.kind === 'accelerator' ? device.kind : device.kind.toUpperCase(),
        },
        { text: platformLabel(device) },
        { text: device.driver },
        { text: String(device.computeUnits) },
        { text: formatBytes(device.memoryBytes) },
      ],
    })),
  };
}

/** A brief page has the run's facts at its head. */
export function setupSections(run: Run, form: Form): Section[] {
  if (form === 'brief') return [];
  return [
    section(
      'How it was measured',
      [
        runFacts(run),
        table('Devices', devicesTable(run)),
        code('the command that repeats this run', reproduceCommands(run).join('\n'), 'options', 'To repeat it'),
      ],
      { style: 'folded' },
    ),
  ];
}
