import * as z from 'zod';
import type { Edits } from '../../../app/model/experiments/experiment.ts';
import type { RunRequest } from '../../../app/model/results/run.ts';
import type { TuningSettings } from '../../../app/model/results/tuning.ts';
import { activity } from '../activity.svelte.ts';
import { call } from '../bridge.ts';
import { launch } from '../launch.ts';
import { recall, remember } from '../remembered.ts';
import { session } from '../session.svelte.ts';
import type { OpenProject } from './open-project.ts';

const STORAGE_KEY = 'editor-options';
const optionsSchema = z.object({ device: z.string(), quick: z.boolean() });
type Options = z.infer<typeof optionsSchema>;

/** Runs a project's text, and keeps the latest run. */
export class Trials {
  readonly #project: OpenProject;
  options = $state.raw<Options>(recall(STORAGE_KEY, optionsSchema) ?? { device: '', quick: true });
  latest = $state.raw<{ runId: string; texts: Edits; isTuning: boolean }>();

  readonly device = $derived(
    session.devices.find(({ id }) => id === this.options.device) ??
      session.devices.find(({ kind, host }) => kind === 'gpu' && !host) ??
      session.devices.at(0),
  );
  readonly isRunning = $derived(activity.progress.has(this.latest?.runId ?? ''));

  constructor(project: OpenProject) {
    this.#project = project;
  }

  setOptions(changes: Partial<Options>): void {
    this.options = { ...this.options, ...changes };
    remember(STORAGE_KEY, this.options);
  }

  /** A tuning always takes full samples, since its winner is meant to be kept. */
  order(tuning?: TuningSettings): RunRequest & { edits: Edits } {
    const { file, edits } = this.#project.subject;
    const devices = this.device ? [this.device.id] : [];
    const quick = this.options.quick && !tuning;
    return { sweeps: [{ workload: '', file, axes: {} }], devices, quick, tuning, edits };
  }

  /** Cancels the editor's previous run, whose text is out of date. A tuning is left to finish first. */
  async run(tuning?: TuningSettings): Promise<void> {
    const project = this.#project;
    await project.refresh();
    const { texts } = project;
    const replaced = this.isRunning && !this.latest?.isTuning ? this.latest?.runId : undefined;
    await launch(
      async () => {
        const runId = await call('start', this.order(tuning));
        if (replaced) await call('cancel', replaced);
        return runId;
      },
      (runId) => {
        this.latest = { runId, texts, isTuning: Boolean(tuning) };
        project.panel = 'results';
      },
    );
  }
}

export function isSameText(before: Edits, now: Edits): boolean {
  return Object.entries(before).every(([path, text]) => (now[path] ?? text) === text);
}
