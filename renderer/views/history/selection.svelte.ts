import { SvelteMap } from 'svelte/reactivity';
import type { RunSummary } from '../../../app/model/results/run.ts';

/** The ticked runs, across pages and searches. */
export class Selection {
  readonly #startedAt = new SvelteMap<string, string>();

  /** Oldest first, as comparisons and reports want them. */
  ids = $derived([...this.#startedAt].sort(([, a], [, b]) => a.localeCompare(b)).map(([id]) => id));

  has(run: RunSummary): boolean {
    return this.#startedAt.has(run.id);
  }

  set(runs: RunSummary[], isSelected: boolean): void {
    for (const { id, startedAt } of runs) {
      if (isSelected) this.#startedAt.set(id, startedAt);
      else this.#startedAt.delete(id);
    }
  }

  clear(): void {
    this.#startedAt.clear();
  }
}
