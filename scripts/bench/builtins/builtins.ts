// Compares a device's built-in functions with PoCL's.
import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { tell } from '../../../app/cli/output.ts';
import { unknownName } from '../../../app/model/errors.ts';
import { sum } from '../../../app/model/lists.ts';
import { packageRoot } from '../../../app/system/paths.ts';
import { takeInventory, type Target } from '../../../app/workbench/devices/inventory.ts';
import { selectTargets } from '../../../app/workbench/devices/selection.ts';
import { inParallel } from '../in-parallel.ts';
import type { Figure, Suite } from '../suite.ts';
import { compareCase, nameOf, type Difference } from './compare.ts';
import { makeInputs } from './inputs.ts';
import type { Job, Outcome } from './launcher.ts';
import { batchesOf, bytesOf, sourceOf, type Batch } from './programs.ts';
import type { Case } from './row.ts';
import { allCases, FAMILIES } from './table.ts';

function startLauncher({ runtime, identity }: Target): ChildProcess {
  const args = [String(process.pid), JSON.stringify({ runtime, identity })];
  const env = { ...process.env, ...runtime.env };
  return fork(join(packageRoot, 'dist', 'bench-builtins.js'), args, { env, execArgv: [], serialization: 'advanced' });
}

export async function runBatches(
  target: Target,
  batches: Batch[],
  write: (batch: Batch) => string,
): Promise<Outcome[]> {
  const idle: ChildProcess[] = [];
  const outcomes = await inParallel(`kernels on ${target.device.id}`, batches, (batch) => {
    const child = idle.pop() ?? startLauncher(target);
    return new Promise<Outcome>((resolve) => {
      const died = (code: number | null, signal: string | null): void =>
        resolve({ failure: `The process died (${signal ?? code}).` });
      child.once('exit', died).once('message', (outcome: Outcome) => {
        child.off('exit', died);
        // A fault leaves a CUDA context unusable.
        if ('failure' in outcome) child.kill('SIGKILL');
        else idle.push(child);
        resolve(outcome);
      });
      const { image, writesImage } = batch.cases[0].row;
      const job: Job = {
        image,
        writesImage,
        source: write(batch),
        launch: batch.launch,
        bytes: sum(batch.cases, bytesOf),
      };
      child.send(job, () => undefined);
    });
  });
  for (const child of idle) child.kill('SIGKILL');
  return outcomes;
}

export const referenceSource = (batch: Batch): string => sourceOf(batch, true);

/** The cases that differ. Where a kernel did not run, all of its cases do. */
export function differencesOf(batches: Batch[], found: Outcome[], expected: Outcome[]): Map<Case, Difference> {
  const inputs = makeInputs();
  const entries = batches.flatMap(({ cases }, at) => {
    const [ours, theirs] = [found[at], expected[at]];
    let end = 0;
    return cases.flatMap((each, place): [Case, Difference][] => {
      if ('failure' in ours || 'failure' in theirs) {
        const cause = 'failure' in ours ? ours.failure : `On PoCL: ${'failure' in theirs ? theirs.failure : ''}`;
        return [[each, { what: nameOf(each), wrongLanes: 0, examples: place === 0 ? [cause] : [] }]];
      }
      const range = [end, (end += bytesOf(each))];
      const difference = compareCase(each, inputs, ours.results.subarray(...range), theirs.results.subarray(...range));
      return difference ? [[each, difference]] : [];
    });
  });
  return new Map(entries);
}

export const benchBuiltins: Suite = async ({ devices, subject = Object.keys(FAMILIES) }) => {
  const unknown = subject.find((name) => !Object.hasOwn(FAMILIES, name));
  if (unknown) throw unknownName('family of functions', unknown, Object.keys(FAMILIES));
  const inventory = await takeInventory();
  const [pocl] = selectTargets(inventory, ['pocl']);
  const targets = inventory.targets.filter((each) => each !== pocl && devices.some(({ id }) => id === each.device.id));
  if (targets.length === 0) return [{ what: 'Built-in functions', measured: 'no device but PoCL was chosen' }];
  const cases = allCases(subject);
  const batches = batchesOf(cases);
  const expected = await runBatches(pocl, batches, referenceSource);
  const figures: Figure[] = [];
  for (const target of targets) {
    const differences = differencesOf(batches, await runBatches(target, batches, sourceOf), expected);
    for (const { what, wrongLanes, examples } of differences.values())
      if (examples.length > 0)
        tell(
          [`${what}: ${wrongLanes > 0 ? `${wrongLanes} wrong` : 'its kernel did not run'}`, ...examples].join('\n    '),
        );
    figures.push({ what: target.device.id, measured: `cases that agree with PoCL ${pocl.device.driver}` });
    for (const [family, own] of Map.groupBy(cases, (each) => each.family)) {
      const agreeing = own.filter((each) => !differences.has(each)).length;
      figures.push({ what: `  ${family}`, measured: `${agreeing} of ${own.length}`, isMet: agreeing === own.length });
    }
  }
  return figures;
};
