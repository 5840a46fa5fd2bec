import type { Snippet } from 'svelte';

/** The interaction that a view adds to the sections that it shows. */
export interface Host {
  openCase?: (index: number) => void;
  openWorkload?: (id: string) => void;
  /** Hears of the order in which a table lists the cases. */
  onorder?: (order: number[]) => void;
  explorer?: Snippet;
}
