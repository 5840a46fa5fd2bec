import type { Diagnostic } from '../../../app/model/experiments/experiment.ts';
import { call } from '../bridge.ts';
import { followedIn } from './follow-edits.ts';
import type { DiagnosedTexts, OpenProject } from './open-project.ts';
import type { Trials } from './trials.svelte.ts';

/** What the compiler says of a project's text. */
export class Compiler {
  readonly #project: OpenProject;
  readonly #trials: Trials;
  #said = $state.raw<DiagnosedTexts>({ diagnostics: [], texts: {} });

  constructor(project: OpenProject, trials: Trials) {
    this.#project = project;
    this.#trials = trials;
  }

  get diagnostics(): Diagnostic[] {
    return followedIn(this.#project.texts, this.#said);
  }

  async readBuildLogs(): Promise<void> {
    if (!this.#trials.latest) return;
    const { runId, texts } = this.#trials.latest;
    const diagnostics = await call('diagnostics', runId);
    if (runId === this.#trials.latest.runId) this.#said = { diagnostics, texts };
  }
}
