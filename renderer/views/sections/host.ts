import type { Snippet } from 'svelte';

/** The interaction that a view adds to the sections that it shows. */
export interface Host {
  openCase?: (index: number) => void;
  /** What a table's rows are, where they are no cases. */
  noun?: 'kernel';
  openWorkload?: (id: string) => void;
  /** Hears of the order in which a table lists the cases. */
  onorder?: (order: number[]) => void;
  explorer?: Snippet;
}
