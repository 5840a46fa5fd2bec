import { app } from 'electron';
import { vocabularyOf } from '../../experiment/file/vocabulary.ts';
import type { Handlers } from '../../model/ipc/bridge.ts';
import { compilationOfRun, diagnosticsOfRun } from '../../workbench/compile/of-run.ts';
import { LiveCompiler } from '../../workbench/compile/live-compiler.ts';
import { generatedSource } from '../../workbench/experiments.ts';
import type { WorkbenchHolder } from '../workbench-holder.ts';
import { allowedSubject } from './access.ts';

export function codeHandlers({ get: workbench }: WorkbenchHolder) {
  let compiler: LiveCompiler | undefined;
  app.on('will-quit', () => compiler?.close());
  return {
    generatedSource({ params, ...subject }) {
      const { file, edits } = allowedSubject(subject);
      return generatedSource(file, params, edits);
    },
    compile: (request) =>
      (compiler ??= new LiveCompiler(workbench())).compile({ ...request, ...allowedSubject(request) }),
    diagnostics: (run) => diagnosticsOfRun(workbench().fullRun(run)),
    compilationOfRun: ({ run, params }) => compilationOfRun(workbench().fullRun(run), params),
    vocabulary: vocabularyOf,
  } satisfies Partial<Handlers>;
}
