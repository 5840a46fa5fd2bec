import type { Handlers } from '../../model/ipc/bridge.ts';
import { axesOf } from '../../model/workloads/axes.ts';
import { checkExperiment } from '../../workbench/experiments.ts';
import { allowedSubject } from './access.ts';

export function memoryCheckHandlers() {
  let latest: AbortController | undefined;
  return {
    simulate({ params, ...subject }) {
      const { file, edits } = allowedSubject(subject);
      latest?.abort();
      latest = new AbortController();
      return checkExperiment(file, axesOf(params), edits, { signal: latest.signal });
    },
    cancelSimulation: () => latest?.abort(),
  } satisfies Partial<Handlers>;
}
