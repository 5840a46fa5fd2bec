import type { Command } from 'commander';
import { InputError } from '../../model/errors.ts';
import { runTask } from '../../workbench/slurm/task.ts';
import { addBatchOptions, followBatch, limitsOf, resubmit, type BatchOptions } from '../follow-batch.ts';
import { wholeNumber } from '../options.ts';
import { withWorkbench } from '../workbench.ts';

function collect(name: string, options: BatchOptions & { resubmit?: boolean }): Promise<void> {
  const limit = Object.keys(limitsOf(options)).at(0);
  if (limit && !options.resubmit)
    throw new InputError(`--${limit} is for shards that are submitted again. Add --resubmit.`);
  return withWorkbench(async (workbench) => {
    const { id } = workbench.run(name);
    if (options.resubmit) return resubmit(workbench, id, options);
    await workbench.collect(id);
    return followBatch(workbench, id, options);
  });
}

async function task(folder: string, shard: number): Promise<void> {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => controller.abort());
  if (!(await runTask(folder, shard, controller.signal))) process.exitCode = 1;
}

export function addCollectCommand(program: Command): void {
  const command = program
    .command('collect')
    .description("gather the results of a run from Slurm's tasks, and name the shards that are missing")
    .argument('<run>')
    .option('--resubmit', 'submit the missing shards again, with any other limits that are given')
    .option('--json', 'print the run as JSON')
    .addHelpText('after', '\nExit status: 0 once every shard is in and no case has failed, else 1.')
    .action(collect);
  addBatchOptions(command);

  program
    .command('task', { hidden: true })
    .argument('<folder>')
    .argument('<shard>', 'from 1', wholeNumber)
    .action(task);
}
