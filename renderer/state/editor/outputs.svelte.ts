import type { Preview } from '../../../app/model/results/outputs.ts';
import { call } from '../bridge.ts';
import type { OpenProject } from './open-project.ts';
import { Task } from './task.svelte.ts';
import type { Trials } from './trials.svelte.ts';

/** What one launch of the picked case wrote. */
export class Outputs extends Task<Preview> {
  readonly #project: OpenProject;
  readonly #trials: Trials;

  constructor(project: OpenProject, trials: Trials) {
    super();
    this.#project = project;
    this.#trials = trials;
  }

  async compute(): Promise<void> {
    await this.#project.refresh();
    const { subject, params, texts } = this.#project;
    const { devices } = this.#trials.order();
    return this.perform(texts, () =>
      this.#trials.versions.withOld((against) => call('computeOutputs', { ...subject, params, devices, against })),
    );
  }
}
