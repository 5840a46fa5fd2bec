// Whether `weir explain` counts as the hardware does, finds planted flaws, and is quick.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { findNcu } from '../../../app/backends/cuda/locate.ts';
import { can, deviceLabel, type Device } from '../../../app/model/devices/device.ts';
import { formatCount, formatSeconds } from '../../../app/model/format.ts';
import type { Explanation, Traffic } from '../../../app/model/results/explanation.ts';
import { packageRoot } from '../../../app/system/paths.ts';
import { loadExperiment } from '../../../app/workbench/experiments.ts';
import { coldCaches } from '../commands/timed-command.ts';
import type { Figure, Settings } from '../suite.ts';
import { CLASSES, experimentsIn, flaws, PATTERNS } from './corpus.ts';

const TOLERANCE = 0.05;
const LEAST = { kernels: 20, flaws: 12 };
/** Well beyond the few percent by which separate runs on a card differ. */
const LEAST_SPEEDUP = 1.15;
const MAX_SECONDS = 5;
/** Counts do not depend on what else the card does. */
const AT_ONCE = 6;

/** An explanation, or why there is none. */
function explain(device: Device, args: string[], env: NodeJS.ProcessEnv): Promise<Explanation | string> {
  const command = [join(packageRoot, 'dist', 'cli.js'), 'explain', ...args, '--device', device.id, '--json'];
  return new Promise((resolve) => {
    execFile(process.execPath, command, { env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve(error ? (stderr.trim().split('\n').at(-1) ?? '') : (JSON.parse(stdout) as Explanation)),
    );
  });
}

const nameOf = (file: string): string => `${basename(dirname(file))}/${basename(file).replace(/\.\w+$/, '')}`;

function againstCounters(what: string, found: Explanation | string): Figure {
  if (typeof found === 'string' || !found.counters || 'absent' in found.counters)
    return { what, measured: typeof found === 'string' ? found : JSON.stringify(found.counters) };
  const [{ modelled }, { counted }] = [found, found.counters];
  const parts: [string, keyof Traffic][] = [
    ['sectors read', 'readSectors'],
    ['written', 'writeSectors'],
    ['wavefronts read', 'localReadWavefronts'],
    ['written', 'localWriteWavefronts'],
  ];
  const errors = parts.flatMap(([name, key]) =>
    modelled[key] + counted[key] > 0 ? { name, key, error: modelled[key] / counted[key] - 1 } : [],
  );
  const measured = errors.map(
    ({ name, key, error }) =>
      `${name} ${formatCount(Math.round(counted[key]))} (${error < 0 ? '' : '+'}${(100 * error).toFixed(1)} %)`,
  );
  return { what, measured: measured.join(', '), isMet: errors.every(({ error }) => Math.abs(error) <= TOLERANCE) };
}

export async function benchCounters(device: Device, { scratch, kernels }: Settings): Promise<Figure[]> {
  if (!can(device, 'counters')) return [];
  const cases: [name: string, args: string[]][] = [
    ...loadExperiment(PATTERNS)
      .defaults()
      .pattern.map((pattern): [string, string[]] => [`patterns/${pattern}`, [PATTERNS, '--set', `pattern=${pattern}`]]),
    ...[CLASSES, ...(kernels ? experimentsIn(kernels) : [])].map((file): [string, string[]] => [nameOf(file), [file]]),
  ];
  // Only one profiler at a time can hold a card's counters.
  const WEIR_NCU = join(scratch, 'ncu');
  writeFileSync(WEIR_NCU, '#!/bin/sh\nexec flock "$0" "$WEIR_BENCH_NCU" "$@"\n', { mode: 0o755 });
  const figures: Figure[] = [];
  const waiting = cases.entries();
  const work = async (env: NodeJS.ProcessEnv): Promise<void> => {
    for (const [at, [name, args]] of waiting)
      figures[at] = againstCounters(`  ${name}`, await explain(device, args, env));
  };
  await Promise.all(
    Array.from({ length: AT_ONCE }, () =>
      work({ ...coldCaches(scratch), WEIR_NCU, WEIR_BENCH_NCU: findNcu(process.env) ?? 'ncu' }),
    ),
  );
  const met = figures.filter(({ isMet }) => isMet).length;
  const each = figures.map(({ what, measured, isMet }) => ({
    what,
    measured: isMet === false ? `${measured}: outside` : measured,
  }));
  const what = `${deviceLabel(device)}: kernels whose every figure is modelled within ${100 * TOLERANCE} % of the count`;
  return [
    { what, measured: `${met} of ${figures.length}`, target: `≥ ${LEAST.kernels}`, isMet: met >= LEAST.kernels },
    ...each,
  ];
}

export async function benchFlaws(device: Device, { scratch }: Settings): Promise<Figure[]> {
  const isCpu = device.kind === 'cpu';
  const env = coldCaches(scratch);
  const figures: Figure[] = [];
  for (const { name, flawed, mended, isCuda, kind, file, line } of flaws()) {
    if ((kind === 'not-vectorised') !== isCpu || (isCuda && !can(device, 'cuda-source'))) continue;
    const [before, after] = [
      await explain(device, [flawed, '--no-counters'], env),
      await explain(device, [mended, '--no-counters'], env),
    ];
    if (typeof before === 'string' || typeof after === 'string') {
      figures.push({
        what: `  ${name}`,
        measured: [before, after].filter((each) => typeof each === 'string').join(' '),
        isMet: false,
      });
      continue;
    }
    const first = before.diagnoses.at(0);
    const isNamed = first?.kind === kind && first.file === file && first.line === line;
    const said = ({ diagnoses, isAtCeiling }: Explanation): string =>
      diagnoses.map((each) => `${each.kind} at ${each.file}:${each.line}`).join(', ') ||
      (isAtCeiling ? 'at its ceiling' : 'no diagnosis');
    figures.push({
      what: `  ${name}`,
      measured: `${said(before)}; ${formatSeconds(before.seconds)} → ${formatSeconds(after.seconds)}; twin: ${said(after)}`,
      isMet:
        isNamed &&
        before.seconds >= LEAST_SPEEDUP * after.seconds &&
        after.diagnoses.every((each) => each.kind !== kind),
    });
  }
  const [met, least] = [figures.filter(({ isMet }) => isMet).length, isCpu ? figures.length : LEAST.flaws];
  const what = `${deviceLabel(device)}: flaws named first at their line, faster when mended, and then gone`;
  return [{ what, measured: `${met} of ${figures.length}`, target: `≥ ${least}`, isMet: met >= least }, ...figures];
}

/** Each example with cold caches, once the device's ceilings are known. The first also measures those. */
export async function benchExplain(device: Device, { scratch }: Settings): Promise<Figure[]> {
  if (device.kind !== 'cpu') return [];
  const examples = join(packageRoot, 'examples');
  const files = experimentsIn(examples).filter(
    (file) => !Object.keys(loadExperiment(file).snapshot.texts).some((path) => path.endsWith('.cu')),
  );
  const figures: Figure[] = [];
  const { WEIR_HOME } = coldCaches(scratch);
  for (const file of [join(examples, 'transpose', 'transpose.yaml'), ...files]) {
    // Its own first line says to do so on a CPU.
    const sizes = basename(file) === 'matmul-space.yaml' ? ['--set', 'n=256'] : [];
    const started = performance.now();
    const found = await explain(device, [file, ...sizes], { ...coldCaches(scratch), WEIR_HOME });
    const seconds = (performance.now() - started) / 1000;
    const what = `  ${nameOf(file)}${figures.length === 0 ? ', the first on this device' : ''}`;
    const measured = typeof found === 'string' ? found : `${seconds.toFixed(1)} s`;
    figures.push({
      what,
      measured,
      target: `≤ ${MAX_SECONDS} s`,
      isMet: typeof found !== 'string' && seconds <= MAX_SECONDS,
    });
  }
  return [{ what: deviceLabel(device), measured: '' }, ...figures];
}
