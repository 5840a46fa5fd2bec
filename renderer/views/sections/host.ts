import type { Snippet } from 'svelte';
import type { Origin } from '../../../app/model/line-map.ts';

/** What ties an explanation's causes, accesses and source together. */
export interface Lines {
  /** The index of the access that is drawn, and how often the reader has chosen one. */
  access?: number;
  choices: number;
  /** The line that was last gone to. */
  revealed?: Origin;
  /** Each remedy stands under its line, so the list of causes need not repeat it. */
  haveRemedies: boolean;
  chooseAccess(index?: number): void;
  chooseLine(place: Origin): void;
  reveal(place: Origin, takesFocus: boolean): void;
}

/** The interaction that a view adds to the sections that it shows. */
export interface Host {
  openCase?: (index: number) => void;
  /** What a table's rows are, where they are no cases. */
  noun?: 'kernel';
  openWorkload?: (id: string) => void;
  /** Hears of the order in which a table lists the cases. */
  onorder?: (order: number[]) => void;
  explorer?: Snippet;
  lines?: Lines;
}
