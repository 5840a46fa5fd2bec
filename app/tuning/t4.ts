// T4, the autotuning community's format for results.
import { InputError } from '../model/errors.ts';
import { readingFor } from '../model/results/readings.ts';
import type { Status } from '../model/results/result.ts';
import type { FullRun } from '../model/results/run.ts';

const SCHEMA_VERSION = '1.0.0';

const INVALIDITIES: Record<Exclude<Status, 'cancelled'>, string> = {
  ok: 'correct',
  wrong: 'correctness',
  unsupported: 'constraints',
  'build-failed': 'compile',
  failed: 'runtime',
  crashed: 'runtime',
  'timed-out': 'timeout',
};

const milliseconds = (seconds: number): number => Number((seconds * 1000).toPrecision(9));

export function isT4Name(path: string): boolean {
  return /[._-]t4\.json$/i.test(path);
}

function entryOf(run: FullRun, result: FullRun['results'][number], status: keyof typeof INVALIDITIES): object {
  const { params, device, seconds, metrics, buildSeconds, evidence, checked, checkedAgainst, warnings, message } =
    result;
  const readings = run.workloads[0].metrics.flatMap(({ id, unit }) =>
    id in metrics ? { name: id, value: metrics[id], unit } : [],
  );
  return {
    // T4 knows of one device, so several have to be told apart as a parameter.
    configuration: run.devices.length > 1 ? { ...params, weir_device: device.id } : params,
    times: {
      ...(buildSeconds === null ? {} : { compilation_time: milliseconds(buildSeconds) }),
      runtimes: evidence.samples.flat().map(milliseconds),
    },
    invalidity: INVALIDITIES[status],
    correctness: Number(status === 'ok'),
    objectives: [readingFor(run.request.tuning?.objective)?.id ?? 'time'],
    measurements: seconds ? [{ name: 'time', value: milliseconds(seconds.median), unit: 'ms' }, ...readings] : [],
    // T4 calls whatever ran "correct", and has no place for a cause.
    checked,
    checkedAgainst,
    warnings,
    ...(message === null ? {} : { message }),
  };
}

/** Any run of one workload, tuning or not, in the order in which its cases were tried. */
export function encodeT4(runs: FullRun[]): string {
  const [run] = runs;
  if (runs.length > 1 || run.workloads.length > 1)
    throw new InputError('A T4 file holds one run of one workload. Export the runs one by one.');
  const metadata = {
    timeunit: 'milliseconds',
    tuner: `Weir ${run.weirVersion}`,
    run: run.id,
    timestamp: run.startedAt,
    kernel: run.workloads[0].id,
    devices: run.devices.map(({ id, name, api, platform, driver }) => ({ id, name, api, platform, driver })),
    search: run.request.tuning,
  };
  const lines = run.results.flatMap((result) =>
    result.status === 'cancelled' ? [] : JSON.stringify(entryOf(run, result, result.status)),
  );
  const head = `"schema_version": "${SCHEMA_VERSION}",\n"metadata": ${JSON.stringify(metadata)}`;
  return `{\n${head},\n"results": [\n${lines.join(',\n')}\n]\n}\n`;
}
