import { diagnosticsOfLog } from '../../experiment/check/diagnostics.ts';
import type { Diagnostic } from '../../model/experiments/experiment.ts';
import type { Handlers } from '../../model/ipc/bridge.ts';
import { distinctBy } from '../../model/lists.ts';
import type { FullRun } from '../../model/results/run.ts';
import { generatedSource } from '../../workbench/experiments.ts';
import type { WorkbenchHolder } from '../workbench-holder.ts';
import { allowedSubject } from './access.ts';

const MOST_DIAGNOSTICS = 100;

/** What the compiler said in any case of the run, each remark once. */
function diagnosticsOf({ request, results }: FullRun): Diagnostic[] {
  const { file } = request.sweeps[0];
  if (file === undefined) return [];
  const found = results.flatMap(({ evidence }) => diagnosticsOfLog(evidence.buildLog, file));
  return distinctBy(found, (each) => JSON.stringify(each)).slice(0, MOST_DIAGNOSTICS);
}

export function codeHandlers({ get: workbench }: WorkbenchHolder) {
  return {
    generatedSource({ params, ...subject }) {
      const { file, edits } = allowedSubject(subject);
      return generatedSource(file, params, edits);
    },
    diagnostics: (run) => diagnosticsOf(workbench().fullRun(run)),
  } satisfies Partial<Handlers>;
}
