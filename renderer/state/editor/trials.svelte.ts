import * as z from 'zod';
import { messageOf } from '../../../app/model/errors.ts';
import type { ComputedOutputs, Subject } from '../../../app/model/experiments/editor.ts';
import type { Diagnostic, Edits, SimulationReport } from '../../../app/model/experiments/experiment.ts';
import type { RunRequest } from '../../../app/model/results/run.ts';
import type { TuningSettings } from '../../../app/model/results/tuning.ts';
import type { Params } from '../../../app/model/workloads/workload.ts';
import { activity } from '../activity.svelte.ts';
import { call } from '../bridge.ts';
import { launch } from '../launch.ts';
import { recall, remember } from '../remembered.ts';
import { session } from '../session.svelte.ts';

const STORAGE_KEY = 'editor-options';
const optionsSchema = z.object({ device: z.string(), quick: z.boolean() });
type Options = z.infer<typeof optionsSchema>;

export type Panel = 'arguments' | 'results' | 'outputs' | 'check' | 'opencl';

/** What running needs of the open experiment. */
interface Project {
  readonly subject: Subject;
  readonly texts: Edits;
  readonly params: Params;
  panel: Panel;
  refresh(): Promise<void>;
}

/** Diagnostics with the texts that they were made for, so that their lines can follow later edits. */
interface DiagnosedTexts {
  diagnostics: Diagnostic[];
  texts: Edits;
}

/** Something slow that the user asked for, and what came of it. */
class Task<Value> {
  isBusy = $state(false);
  value = $state.raw<Value>();
  error = $state<string>();
  /** The files as they were when it began. */
  texts = $state.raw<Edits>({});

  async perform(texts: Edits, work: () => Promise<Value>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      [this.value, this.error] = [await work(), undefined];
    } catch (error) {
      [this.value, this.error] = [undefined, messageOf(error)];
    }
    [this.texts, this.isBusy] = [texts, false];
  }
}

/** Runs, checks and computes the outputs of a project's text, and keeps the latest result of each. */
export class Trials {
  readonly #project: Project;
  options = $state.raw<Options>(recall(STORAGE_KEY, optionsSchema) ?? { device: '', quick: true });
  latest = $state.raw<{ runId: string; texts: Edits; isTuning: boolean }>();
  compiled = $state.raw<DiagnosedTexts>();
  readonly check = new Task<SimulationReport>();
  readonly outputs = new Task<ComputedOutputs>();

  readonly device = $derived(
    session.devices.find(({ id }) => id === this.options.device) ??
      session.devices.find(({ kind, host }) => kind === 'gpu' && !host) ??
      session.devices.at(0),
  );
  readonly isRunning = $derived(activity.progress.has(this.latest?.runId ?? ''));
  readonly simulated: DiagnosedTexts = $derived({
    diagnostics: this.check.value?.diagnostics ?? [],
    texts: this.check.texts,
  });

  constructor(project: Project) {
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

  async readBuildLogs(): Promise<void> {
    if (!this.latest) return;
    const { runId, texts } = this.latest;
    const diagnostics = await call('diagnostics', runId);
    if (runId === this.latest.runId) this.compiled = { diagnostics, texts };
  }

  async simulate(): Promise<void> {
    await this.#project.refresh();
    const { subject, params, texts } = this.#project;
    this.#project.panel = 'check';
    return this.check.perform(texts, () => call('simulate', { ...subject, params }));
  }

  async computeOutputs(): Promise<void> {
    await this.#project.refresh();
    const { subject, params, texts } = this.#project;
    const { devices } = this.order();
    return this.outputs.perform(texts, () => call('computeOutputs', { ...subject, params, devices }));
  }
}

export function isSameText(before: Edits, now: Edits): boolean {
  return Object.entries(before).every(([path, text]) => (now[path] ?? text) === text);
}
