import { SvelteMap } from 'svelte/reactivity';
import type { Progress, RunEvent } from '../../app/model/results/run.ts';
import { toasts } from './toasts.svelte.ts';

/** The progress of this window's runs, and a signal that the history has changed. */
class Activity {
  /** Null until a run first reports. */
  readonly progress = new SvelteMap<string, Progress | null>();
  #revision = $state(0);
  #waiting: { runId: string; resolve: () => void }[] = [];

  track(runId: string): void {
    if (!this.progress.has(runId)) this.progress.set(runId, null);
  }

  apply(events: RunEvent[]): void {
    for (const event of events) {
      if (event.type === 'progress') this.progress.set(event.runId, event.progress);
      if (event.type !== 'ended') continue;
      this.progress.delete(event.runId);
      if (event.error) toasts.show({ text: `The run ended early. ${event.error}`, isError: true });
      this.historyChanged();
      for (const { runId, resolve } of this.#waiting) if (runId === event.runId) resolve();
      this.#waiting = this.#waiting.filter(({ runId }) => runId !== event.runId);
    }
  }

  /** At once, unless this window is measuring the run. */
  ended(runId: string): Promise<void> {
    return new Promise((resolve) => (this.progress.has(runId) ? this.#waiting.push({ runId, resolve }) : resolve()));
  }

  historyChanged(): void {
    this.#revision += 1;
  }

  /** Makes the calling query or effect run again whenever the history changes. */
  followHistory(): number {
    return this.#revision;
  }
}

export const activity = new Activity();
