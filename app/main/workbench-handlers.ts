import { nativeTheme } from 'electron';
import { InputError, unlessThrown } from '../model/errors.ts';
import type { Handlers } from '../model/ipc/bridge.ts';
import { hasEnded, type RunRequest } from '../model/results/run.ts';
import { weirVersion } from '../system/paths.ts';
import { findWorkload } from '../workloads/index.ts';
import { questionSweep, withStudies } from '../workloads/studies.ts';
import { requireAllowed } from './editor/access.ts';
import type { WorkbenchHolder } from './workbench-holder.ts';

function allowed(request: RunRequest): RunRequest {
  if (request.slurm) throw new InputError('Only the command line submits a new run to Slurm.');
  if (request.against && !('run' in request.against))
    throw new InputError('The window sets a run only against an earlier run.');
  request.sweeps.flatMap(({ file }) => file ?? []).forEach(requireAllowed);
  return request;
}

export function workbenchHandlers({ get: workbench }: WorkbenchHolder) {
  return {
    session: () => ({
      version: weirVersion,
      theme: nativeTheme.themeSource,
      workloads: workbench().workloads(),
      activeRuns: workbench().activeRuns(),
    }),
    devices: (options) => workbench().devices(options),
    preview: ({ edits, ...request }) => workbench().preview(allowed(request), { edits }),
    starterRequest: () => workbench().starterRequest(),
    questionSweep: (workload) => questionSweep(findWorkload(workload)),
    // Only the editor sends its texts, and its next run is seldom far off.
    start: async ({ edits, ...request }) =>
      (await workbench().start(allowed(request), { edits, keepsWarm: edits !== undefined })).id,
    runAgain: async ({ run, edits }) => (await workbench().start(workbench().requestToRepeat(run), { edits })).id,
    resume: async ({ run, edits }) => (await workbench().resume(run, undefined, { edits })).id,
    cancel: (run) =>
      workbench().activeRuns().includes(run) || hasEnded(workbench().run(run))
        ? workbench().cancel(run)
        : workbench().stop(run),

    history: (query) => workbench().history(query),
    facets: () => workbench().facets(),
    baseline: () => {
      const opened = workbench();
      return unlessThrown(() => opened.run('baseline').id, null, InputError);
    },
    run: (run) => workbench().run(run),
    studiedRun: (run) => withStudies(workbench().run(run)),
    searches: (run) => workbench().run(run).races,
    evidence: ({ run, index }) => workbench().evidence(run, index),
    samples: (run) => workbench().samples(run),
    trend: (identity) => workbench().trend(identity),
    versions: (files) => workbench().versions(files.map(requireAllowed)),
    textsOf: (run) => workbench().textsOf(run),
    compare: (request) => workbench().compare(request),
    suggestComparison: (run) => workbench().suggestComparison(run ?? undefined),
    annotate: ({ run, changes }) => workbench().annotate(run, changes),
    pinBaseline: (run) => workbench().pinBaseline(run),
    delete: (runs) => workbench().delete(runs),
    restore: (runs) => workbench().restore(runs),
  } satisfies Partial<Handlers>;
}
