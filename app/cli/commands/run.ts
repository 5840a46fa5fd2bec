import { InvalidArgumentError, type Command } from 'commander';
import { parseNumber } from '../../model/axes.ts';
import { InputError } from '../../model/errors.ts';
import { isKernelPath } from '../../model/experiment.ts';
import { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS } from '../../model/run.ts';
import type { AxisValues } from '../../model/workload.ts';
import { proposeExperiment } from '../../workbench/experiments.ts';
import { sweepOf } from '../../workbench/planning.ts';
import { followRun } from '../follow-run.ts';
import { collect } from '../options.ts';
import { tell } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

interface Options {
  device?: string[];
  set?: string[];
  quick?: boolean;
  flushCache?: boolean;
  timeout?: number;
  label?: string;
  saveOutputs?: string;
  json?: boolean;
}

const EXAMPLES = `
An axis that you do not set keeps its default values. "weir workloads stream" lists them.

Examples:
  weir run stream --quick
  weir run blur.yaml --set TILE=64,128
  weir run stream --set op=copy,dot --set layout=buffer --set n=2^20,2^22,2^24
  weir run stream --device gpu --set layout=image2d --set group=16x16,256x1 --json`;

export function timeoutSeconds(text: string): number {
  const seconds = parseNumber(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
}

/** An axis that is set twice gets the values of both. */
export function parseSettings(settings: string[]): AxisValues {
  const axes = new Map<string, string[]>();
  for (const setting of settings) {
    const [, name, values] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (!name) throw new InputError(`--set takes AXIS=V1,V2, such as width=1,4; not "${setting}".`);
    const axis = name.trim();
    if (/\d,0\d\d\b/.test(values))
      throw new InputError(`Commas separate the values of ${axis}. Write a million as 1000000, 1_000_000 or 1e6.`);
    axes.set(axis, [...(axes.get(axis) ?? []), ...values.split(',').filter((value) => value.trim())]);
  }
  return Object.fromEntries(axes);
}

function tellAssumptions(file: string): void {
  const { assumptions } = proposeExperiment(file);
  tell('With no experiment file, Weir assumed this. "weir init" writes it down for you to change.');
  for (const assumption of assumptions) tell(`  ${assumption}`);
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('check and time the variants of a workload, and save the run')
    .argument('<workload|file>', 'one of "weir workloads", an experiment (.yaml, .json) or a kernel (.cl)')
    .option('-d, --device <id|text>', 'an id, part of a name, gpu or cpu; repeatable (default: all)', collect)
    .option('-s, --set <axis=v1,v2>', 'the values of an axis; repeatable', collect)
    .option('--quick', 'fewer cases and shorter sampling')
    .option('--flush-cache', 'empty the cache before each sample')
    .option(
      '--timeout <seconds>',
      `stop a build or a kernel that takes longer (default: ${DEFAULT_TIMEOUT_SECONDS})`,
      timeoutSeconds,
    )
    .option('--label <text>', 'a name for the run')
    .option('--save-outputs <dir>', "write the last case's outputs there as .npy")
    .option('--json', 'print the run as JSON')
    .addHelpText('after', EXAMPLES)
    .action((workload: string, options: Options) =>
      withWorkbench(async (workbench) => {
        const { device = [], set = [], quick, flushCache, timeout, label } = options;
        const sweeps = [sweepOf(workload, parseSettings(set))];
        const [{ file }] = sweeps;
        if (file && isKernelPath(file)) tellAssumptions(file);
        await followRun(
          workbench,
          { sweeps, devices: device, quick, flushCache, timeoutSeconds: timeout, label },
          options,
        );
      }),
    );
}
