import { modelName } from '../../model/devices/device.ts';
import { formatParams } from '../../model/format.ts';
import type { Result } from '../../model/results/result.ts';
import { LANES, stagesOf, type Timeline, type TracedCommand } from '../../model/results/timeline.ts';

const THREADS = Object.keys(LANES);

const microseconds = (nanoseconds: number): number => nanoseconds / 1000;

function commandEvents(command: TracedCommand, pid: number, number: number): object[] {
  const { name, kind, lane, called, returned, started, ended } = command;
  const slice = (on: TracedCommand['lane'], label: string, from: number, to: number): object => ({
    ph: 'X',
    name: label,
    cat: kind,
    pid,
    tid: THREADS.indexOf(on) + 1,
    ts: microseconds(from),
    dur: microseconds(to - from),
    args: { command: number },
  });
  if (lane === 'host') return [slice(lane, name, started, ended)];

  // Commands wait side by side, which only asynchronous events can show.
  const waits = stagesOf(command)
    .filter((stage) => stage.name !== 'running')
    .flatMap((stage) => {
      const wait = {
        name: stage.name,
        cat: 'waiting',
        id2: { local: `${number} ${stage.name}` },
        pid,
        tid: THREADS.indexOf(lane) + 1,
      };
      return [
        { ...wait, ph: 'b', ts: microseconds(stage.from), args: { command: number, name } },
        { ...wait, ph: 'e', ts: microseconds(stage.to) },
      ];
    });
  return [slice('host', `enqueue ${name}`, called, returned), slice(lane, name, started, ended), ...waits];
}

/** Chrome's trace event format, which Perfetto opens too. Each case is a process, and each lane a thread. */
export function chromeTrace(cases: { result: Result; timeline: Timeline }[]): string {
  const traceEvents = cases.flatMap(({ result, timeline: { commands } }) => {
    const pid = result.index + 1;
    const title = `Case ${pid}: ${result.workload} ${formatParams(result.params)} on ${modelName(result.device)}`;
    const threads = Object.entries(LANES).flatMap(([lane, name], at) =>
      lane === 'host' || commands.some((command) => command.lane === lane)
        ? { ph: 'M', name: 'thread_name', pid, tid: at + 1, args: { name } }
        : [],
    );
    return [
      { ph: 'M', name: 'process_name', pid, args: { name: title } },
      ...threads,
      ...commands.flatMap((command, at) => commandEvents(command, pid, at + 1)),
    ];
  });
  return `${JSON.stringify({ displayTimeUnit: 'ns', traceEvents })}\n`;
}
