import { existsSync } from 'node:fs';
import type { BrowserWindow } from 'electron';
import { InputError } from '../../model/errors.ts';
import { isCodeFile } from '../../model/experiments/editor.ts';
import { isExperimentPath, isKernelPath } from '../../model/experiments/experiment.ts';
import type { Handlers } from '../../model/ipc/bridge.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { inspectExperiment, proposeExperiment } from '../../workbench/experiments.ts';
import { notify } from '../gateway.ts';
import type { WorkbenchHolder } from '../workbench-holder.ts';
import { allow, allowedSubject, noteOpened, unsavedFilesOf } from './access.ts';
import { freePath, stemOf } from './template.ts';
import { reportChanges, watchConsulted } from './watcher.ts';

export function experimentHandlers({ get: workbench }: WorkbenchHolder, window: BrowserWindow) {
  void reportChanges((path) => notify(window, { type: 'file-changed', path }));

  return {
    inspect(subject) {
      const { file, edits } = allowedSubject(subject);
      const { consulted, ...inspection } = inspectExperiment(file, edits);
      const named = inspection.sources.filter((path) => isCodeFile(path) && existsSync(path));
      const paths = [...new Set([...named, ...unsavedFilesOf(file)])].filter((path) => path !== file).map(allow);
      noteOpened(file, paths);
      watchConsulted(consulted.filter((path) => path !== file && !paths.includes(path)));
      return { inspection, paths };
    },
    writeProposal(subject) {
      const { file, edits } = allowedSubject(subject);
      const path = freePath(stemOf(file), '.yaml');
      writeFileAtomically(path, proposeExperiment(file, edits).text);
      return allow(path);
    },
    experimentOfRun(run) {
      const { file = '' } = workbench().run(run).request.sweeps[0];
      if (isExperimentPath(file) || isKernelPath(file)) return allow(file);
      throw new InputError('This run names no experiment file.');
    },
  } satisfies Partial<Handlers>;
}
