import { SvelteMap } from 'svelte/reactivity';
import type { HistoryQuery } from '../../../app/model/results/history.ts';
import type { RunSummary } from '../../../app/model/results/run.ts';
import { call } from '../../state/bridge.ts';

/** The ticked runs, across pages. One that a filter hides keeps its tick, but no action takes it. */
export class Selection {
  readonly #startedAt = new SvelteMap<string, string>();
  #hidden = $state.raw<string[]>([]);
  #reviews = 0;

  /** Oldest first, as comparisons and reports want them. */
  ids = $derived(
    [...this.#startedAt]
      .filter(([id]) => !this.#hidden.includes(id))
      .sort(([, a], [, b]) => a.localeCompare(b))
      .map(([id]) => id),
  );
  hiddenCount = $derived(this.#startedAt.size - this.ids.length);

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

  /** Drops the runs that were deleted or restored, by whomever, and finds those that the query hides. */
  async review(query: HistoryQuery): Promise<void> {
    const review = ++this.#reviews;
    const ids = [...this.#startedAt.keys()];
    async function missingFrom(filters: HistoryQuery): Promise<string[]> {
      if (ids.length === 0) return [];
      const { runs } = await call('history', { ...filters, ids, offset: 0, limit: ids.length });
      return ids.filter((id) => !runs.some((run) => run.id === id));
    }
    const [gone, hidden] = await Promise.all([{ deleted: query.deleted }, query].map(missingFrom));
    for (const id of gone) this.#startedAt.delete(id);
    if (review === this.#reviews) this.#hidden = hidden;
  }
}
