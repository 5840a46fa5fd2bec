// A compute node cannot reach the user's Python. So `inputs` and `expected` are called before a job is submitted, and
// the outputs for `check` wait in the run's folder until it is collected.
import { Experiment } from '../../experiment/experiment.ts';
import { Judge } from '../../experiment/script/judge.ts';
import { askWithFiles, type Answer } from '../../experiment/script/protocol.ts';
import { writtenArrays } from '../../experiment/script/written-arrays.ts';
import { InputError } from '../../model/errors.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../model/results/run.ts';
import { temporaryFolder } from '../../system/clean-up.ts';
import type { Scripts } from '../python/scripts.ts';
import type { BatchPlan } from './plan.ts';

/** What `expected` gives for every case, by script. The inputs go into the snapshots. Throws where a script fails. */
export async function expectedAhead(
  { cases, request }: BatchPlan,
  scripts: Scripts,
): Promise<Record<string, Answer[]>> {
  const limits = { timeoutSeconds: request.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS };
  const ignore = (): void => undefined;
  const answers: Record<string, Answer[]> = {};
  for (const { workload, params } of cases) {
    if (!(workload instanceof Experiment) || !workload.script) continue;
    const { script, main } = workload;
    const failure = await scripts.supply({ workload, params }, limits, ignore);
    if (failure) throw new InputError(failure.message);
    workload.validate(params);
    if (!script.defines('expected', params)) continue;

    const [host, folder] = [scripts.hostOf(script), temporaryFolder('script')];
    try {
      const judge = new Judge(script, params, main.programOf(params), writtenArrays(main, params, script.parts.data));
      const { question, fileOf } = judge.pose('expected', folder.path);
      const answer = await askWithFiles(question, fileOf, (each) => host.answer(each, limits, ignore));
      if (answer.failure) throw new InputError(answer.failure.message);
    } finally {
      folder.remove();
    }
    answers[script.modules.id] = host.known.expected;
  }
  return answers;
}
