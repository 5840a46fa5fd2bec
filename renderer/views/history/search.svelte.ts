import type { HistoryQuery } from '../../../app/model/results/history.ts';

const NO_FILTERS = { search: '', workload: '', device: '', driver: '', label: '', from: '', to: '' };
type Filters = typeof NO_FILTERS;

export const PAGE_SIZE = 50;

/** The attributes of an input that searches the history. */
export const SEARCH_BOX = {
  type: 'search',
  'aria-label': 'Search the history',
  placeholder: 'Search titles, notes, devices…',
  maxlength: 500,
};

/** The instant at which a local day begins; undefined for a date that is still being typed. */
function startOfDay(date: string, daysLater = 0): string | undefined {
  const [year, month, day] = date.split('-').map(Number);
  return year >= 1000 && year < 9999 ? new Date(year, month - 1, day + daysLater).toISOString() : undefined;
}

/** What the history shows. It outlives the view, so that coming back from a run finds the same page. */
class HistorySearch {
  filters = $state.raw<Filters>(NO_FILTERS);
  page = $state(0);
  showsDeleted = $state(false);

  isFiltered = $derived(Object.values(this.filters).some(Boolean));

  get query(): HistoryQuery {
    const { from, to, ...texts } = this.filters;
    return {
      ...Object.fromEntries(Object.entries(texts).filter(([, text]) => text.trim())),
      since: startOfDay(from),
      before: startOfDay(to, 1),
      deleted: this.showsDeleted,
      offset: this.page * PAGE_SIZE,
      limit: PAGE_SIZE,
    };
  }

  narrow(changes: Partial<Filters>): void {
    this.filters = { ...this.filters, ...changes };
    this.page = 0;
  }

  /** The filters offer only what the runs that are kept have, so they do not carry over. */
  showDeleted(showsDeleted: boolean): void {
    this.showsDeleted = showsDeleted;
    this.clear();
  }

  clear(): void {
    this.narrow(NO_FILTERS);
  }
}

export const historySearch = new HistorySearch();
