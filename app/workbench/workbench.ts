import { join, resolve } from 'node:path';
import { compareRuns } from '../analysis/compare.ts';
import { Database } from '../history/database.ts';
import { annotateRun, deleteRuns, pinBaseline, restoreRuns } from '../history/edit.ts';
import { findDeletedRun, findRun, type RunRef } from '../history/find.ts';
import { importRuns } from '../history/import.ts';
import { endAbandonedRuns } from '../history/lifecycle.ts';
import { readEvidence, readFullRun, readRun, readSamples } from '../history/read.ts';
import { readFacets, searchRuns } from '../history/search.ts';
import { readText } from '../history/texts.ts';
import { readTrend } from '../history/trend.ts';
import type { Edits } from '../model/experiment.ts';
import type { RunEvent, RunRequest } from '../model/run.ts';
import { ensureWritableFolder, writeFileAtomically } from '../system/atomic-write.ts';
import { weirHome } from '../system/paths.ts';
import { readTextFile } from '../system/read-text.ts';
import { outcomeOf } from '../analysis/tuning-outcome.ts';
import { encodeT4, isT4Name } from '../tuning/t4.ts';
import { workloads } from '../workloads/index.ts';
import { selectTargets, takeInventory, type Inventory } from './devices.ts';
import { decodeRuns, encodeRuns, MAX_EXCHANGE_BYTES, requireExportName } from './exchange.ts';
import { estimateSeconds, planRun, validateRequest, type RunPlan } from './planning.ts';
import { RunQueue } from './queue.ts';
import type { Workbench } from './service.ts';
import { planTuning, previewTuning, type TuningPlan } from './tuning-plan.ts';
import { resumedRequest, resumeTuning, startTuning } from './tuning-start.ts';

export const HISTORY_FILE = 'history.sqlite';

export function openWorkbench(home: string = weirHome()): Workbench {
  const db = new Database(join(home, HISTORY_FILE));
  const listeners = new Set<(event: RunEvent) => void>();
  const queue = new RunQueue(db, (event) => listeners.forEach((listener) => listener(event)));
  let inventory: Promise<Inventory> | undefined;

  const currentInventory = (): Promise<Inventory> => (inventory ??= takeInventory(home));
  const plan = async (request: RunRequest, edits?: Edits): Promise<RunPlan> => {
    validateRequest(request, edits);
    return planRun(request, await currentInventory(), edits);
  };
  const planSearch = async (request: RunRequest, edits?: Edits): Promise<TuningPlan> => {
    validateRequest(request, edits);
    return planTuning(request, await currentInventory(), edits);
  };
  const find = (run: string): RunRef => {
    endAbandonedRuns(db);
    return findRun(db, run);
  };

  return {
    home,
    async devices({ refresh = false } = {}) {
      if (refresh) inventory = undefined;
      const { targets, problems } = await currentInventory();
      return { devices: targets.map(({ device }) => device), problems };
    },
    workloads: () => workloads.map(({ info }) => info),
    async preview(request, { edits } = {}) {
      if (request.tuning) return previewTuning(await planSearch(request, edits));
      const planned = await plan(request, edits);
      return {
        request: planned.request,
        caseCount: planned.cases.length,
        estimatedSeconds: estimateSeconds(planned),
        unusedAxes: planned.unusedAxes,
      };
    },
    async starterRequest() {
      // The first GPU, else the CPU: one device keeps it to a minute.
      const [{ device }] = selectTargets(await currentInventory(), []);
      return { sweeps: [{ workload: 'stream', axes: {} }], devices: [device.id], label: 'Starter suite' };
    },

    async start(request, { saveOutputsTo, edits } = {}) {
      if (request.tuning) return startTuning(db, queue, await planSearch(request, edits));
      const planned = await plan(request, edits);
      if (saveOutputsTo !== undefined) ensureWritableFolder(saveOutputsTo);
      return queue.add(planned, saveOutputsTo === undefined ? null : resolve(saveOutputsTo));
    },
    async resume(run, budget = {}, { edits } = {}) {
      const found = find(run);
      const plan = await planSearch(resumedRequest(readRun(db, found.key), budget), edits);
      return resumeTuning(db, queue, found, plan);
    },
    cancel: (runId) => queue.cancel(runId),
    activeRuns: () => queue.ids(),
    onEvent(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },

    history(query = {}) {
      endAbandonedRuns(db);
      return searchRuns(db, query);
    },
    facets: () => readFacets(db),
    run: (run) => readRun(db, find(run).key),
    fullRun: (run) => readFullRun(db, find(run).key),
    tuning: (run) => outcomeOf(readRun(db, find(run).key)),
    evidence: (run, index) => readEvidence(db, find(run).key, index),
    samples: (run) => readSamples(db, find(run).key),
    trend: (identity) => readTrend(db, identity),
    compare(request) {
      const runs = request.runs.map((run) => readRun(db, find(run).key));
      return compareRuns(request, runs, (hash) => readText(db, hash));
    },

    annotate: (run, changes) => annotateRun(db, find(run).key, changes),
    pinBaseline: (run) => pinBaseline(db, run === null ? null : find(run).key),
    delete(runs) {
      const found = runs.map(find);
      deleteRuns(db, found);
      return [...new Set(found.map(({ id }) => id))];
    },
    restore: (runIds) =>
      restoreRuns(
        db,
        runIds.map((id) => findDeletedRun(db, id)),
      ),
    exportRuns(runs, path) {
      requireExportName(path);
      const keys = new Set(runs.map((run) => find(run).key));
      const encode = isT4Name(path) ? encodeT4 : encodeRuns;
      writeFileAtomically(path, encode([...keys].map((key) => readFullRun(db, key))));
    },
    importRuns: (path) => importRuns(db, decodeRuns(readTextFile(path, MAX_EXCHANGE_BYTES), path)),

    async close() {
      await queue.cancelAll();
      db.close();
    },
  };
}
