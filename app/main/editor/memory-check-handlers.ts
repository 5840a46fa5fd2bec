import type { Handlers } from '../../model/ipc/bridge.ts';
import { axesOf } from '../../model/workloads/axes.ts';
import { checkExperiment } from '../../workbench/experiments.ts';
import { allowedSubject } from './access.ts';

export function memoryCheckHandlers() {
  return {
    simulate({ params, ...subject }) {
      const { file, edits } = allowedSubject(subject);
      return checkExperiment(file, axesOf(params), edits);
    },
  } satisfies Partial<Handlers>;
}
