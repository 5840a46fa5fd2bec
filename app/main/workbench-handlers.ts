import { nativeTheme } from 'electron';
import type { Handlers } from '../model/bridge.ts';
import { InputError } from '../model/errors.ts';
import { weirVersion } from '../system/paths.ts';
import type { Workbench } from '../workbench/service.ts';
import type { WorkbenchHolder } from './workbench-holder.ts';

function baselineOf(workbench: Workbench): string | null {
  try {
    return workbench.run('baseline').id;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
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
    preview: (request) => workbench().preview(request),
    starterRequest: () => workbench().starterRequest(),
    start: async (request) => (await workbench().start(request)).id,
    cancel: (run) => workbench().cancel(run),

    history: (query) => workbench().history(query),
    facets: () => workbench().facets(),
    baseline: () => baselineOf(workbench()),
    run: (run) => workbench().run(run),
    evidence: ({ run, index }) => workbench().evidence(run, index),
    samples: (run) => workbench().samples(run),
    trend: (identity) => workbench().trend(identity),
    compare: (request) => workbench().compare(request),
    annotate: ({ run, changes }) => workbench().annotate(run, changes),
    pinBaseline: (run) => workbench().pinBaseline(run),
    delete: (runs) => workbench().delete(runs),
    restore: (runs) => workbench().restore(runs),
  } satisfies Partial<Handlers>;
}
