import { app } from 'electron';
import type { Handlers } from '../../model/ipc/bridge.ts';
import { axesOf } from '../../model/workloads/axes.ts';
import { generatedSource } from '../../workbench/experiments.ts';
import type { WorkbenchHolder } from '../workbench-holder.ts';
import { allowedSubject } from './access.ts';
import { computeOutputs, forgetOutputs, readOutputPage } from './outputs.ts';

export function outputHandlers({ get: workbench }: WorkbenchHolder) {
  app.on('will-quit', forgetOutputs);
  return {
    computeOutputs({ params, devices, against, ...subject }) {
      const { file, edits } = allowedSubject(subject);
      const sweeps = [{ workload: '', file, axes: axesOf(generatedSource(file, params, edits).params) }];
      return computeOutputs(workbench(), { sweeps, devices, against }, edits);
    },
    outputPage: readOutputPage,
  } satisfies Partial<Handlers>;
}
