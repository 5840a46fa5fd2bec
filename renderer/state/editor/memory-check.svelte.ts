import type { Diagnostic, SimulationReport } from '../../../app/model/experiments/experiment.ts';
import { call } from '../bridge.ts';
import { followedIn } from './follow-edits.ts';
import type { OpenProject } from './open-project.ts';
import { Task } from './task.svelte.ts';

/** Runs one small case under Oclgrind, and keeps what it found. */
export class MemoryCheck extends Task<SimulationReport> {
  readonly #project: OpenProject;

  constructor(project: OpenProject) {
    super();
    this.#project = project;
  }

  get diagnostics(): Diagnostic[] {
    return followedIn(this.#project.texts, { diagnostics: this.value?.diagnostics ?? [], texts: this.texts });
  }

  async start(): Promise<void> {
    await this.#project.refresh();
    const { subject, params, texts } = this.#project;
    this.#project.panel = 'check';
    return this.perform(texts, () => call('simulate', { ...subject, params }));
  }
}
