import { existsSync } from 'node:fs';
import { app, type BrowserWindow } from 'electron';
import { diagnosticsOfLog } from '../../experiment/check/diagnostics.ts';
import { InputError } from '../../model/errors.ts';
import { isCodeFile, type Subject } from '../../model/experiments/editor.ts';
import { isExperimentPath, isKernelPath, type Diagnostic } from '../../model/experiments/experiment.ts';
import type { Handlers } from '../../model/ipc/bridge.ts';
import { distinctBy } from '../../model/lists.ts';
import type { FullRun } from '../../model/results/run.ts';
import { axesOf } from '../../model/workloads/axes.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { checkExperiment, generatedSource, inspectExperiment, proposeExperiment } from '../../workbench/experiments.ts';
import { notify } from '../gateway.ts';
import type { WorkbenchHolder } from '../workbench-holder.ts';
import { allow, noteOpened, requireAllowed, unsavedFilesOf } from './access.ts';
import { computeOutputs, forgetOutputs, readOutputPage } from './outputs.ts';
import { freePath, stemOf } from './template.ts';
import { reportChanges, watchConsulted } from './watcher.ts';

const MOST_DIAGNOSTICS = 100;

function allowed({ file, edits }: Subject): Subject {
  [file, ...Object.keys(edits)].forEach(requireAllowed);
  return { file, edits };
}

/** What the compiler said in any case of the run, each remark once. */
function diagnosticsOf({ request, results }: FullRun): Diagnostic[] {
  const { file } = request.sweeps[0];
  if (file === undefined) return [];
  const found = results.flatMap(({ evidence }) => diagnosticsOfLog(evidence.buildLog, file));
  return distinctBy(found, (each) => JSON.stringify(each)).slice(0, MOST_DIAGNOSTICS);
}

export function experimentHandlers({ get: workbench }: WorkbenchHolder, window: BrowserWindow) {
  void reportChanges((path) => notify(window, { type: 'file-changed', path }));
  app.on('will-quit', forgetOutputs);

  return {
    inspect(subject) {
      const { file, edits } = allowed(subject);
      const { consulted, ...inspection } = inspectExperiment(file, edits);
      const named = inspection.sources.filter((path) => isCodeFile(path) && existsSync(path));
      const paths = [...new Set([...named, ...unsavedFilesOf(file)])].filter((path) => path !== file).map(allow);
      noteOpened(file, paths);
      watchConsulted(consulted.filter((path) => path !== file && !paths.includes(path)));
      return { inspection, paths };
    },
    writeProposal(subject) {
      const { file, edits } = allowed(subject);
      const path = freePath(stemOf(file), '.yaml');
      writeFileAtomically(path, proposeExperiment(file, edits).text);
      return allow(path);
    },
    experimentOfRun(run) {
      const { file = '' } = workbench().run(run).request.sweeps[0];
      if (isExperimentPath(file) || isKernelPath(file)) return allow(file);
      throw new InputError('This run names no experiment file.');
    },
    generatedSource({ params, ...subject }) {
      const { file, edits } = allowed(subject);
      return generatedSource(file, params, edits);
    },
    simulate({ params, ...subject }) {
      const { file, edits } = allowed(subject);
      return checkExperiment(file, axesOf(params), edits);
    },
    diagnostics: (run) => diagnosticsOf(workbench().fullRun(run)),
    computeOutputs({ params, devices, ...subject }) {
      const { file, edits } = allowed(subject);
      const sweeps = [{ workload: '', file, axes: axesOf(generatedSource(file, params, edits).params) }];
      return computeOutputs(workbench(), { sweeps, devices, quick: true, label: 'Preview of outputs' }, edits);
    },
    outputPage: readOutputPage,
  } satisfies Partial<Handlers>;
}
