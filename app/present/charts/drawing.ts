// What a kind of chart gets, and what it gives to the window and to a report.
import type { ChartConfiguration } from 'chart.js';
import type { Dimension } from '../../analysis/compare/dimensions.ts';
import type { Result } from '../../model/results/result.ts';

/** What differs between the window and a report. Colours are CSS values. */
export interface Theme {
  font: string;
  text: string;
  muted: string;
  line: string;
  warn: string;
  bad: string;
  good: string;
  surface: string;
  series(index: number): string;
  /** For text on that colour. */
  onSeries(index: number): string;
  /** What `drawImage` takes, for levels of the heat colours with the top row first. */
  picture(levels: Uint8Array, columns: number): unknown;
}

/** What one bar, point or cell stands for. */
export interface Tooltip {
  heading: string;
  lines: string[];
  /** What a click on it opens. */
  target?: number;
}

/** Good for one canvas only, since chart.js writes to `config`. */
export interface Drawing {
  title: string;
  height: number;
  config: ChartConfiguration;
  tooltipAt?: (dataset: number, element: number) => Tooltip | undefined;
}

/** How a chart that is too big to read at once is cut into pages. */
export interface Pages<Data> {
  noun: string;
  size: number;
  total: number;
  cut(first: number, count: number): Data;
}

/** Which dimensions make a chart's categories, and which its series. */
export interface Arrangement {
  across: Dimension[];
  down: Dimension[];
}

/** How a kind charts any run's results. `varying` are the dimensions that have several values, the longest first. */
export interface PickerEntry {
  name: string;
  /** Its series are rows, not colours, so there may be any number of them. */
  hasRows?: boolean;
  needsSamples?: boolean;
  /** Whether it is offered. Left out, it always is. */
  suits?(varying: Dimension[]): boolean;
  /** Whether a dimension should be its x, where the user picked the kind alone. */
  wantsAsX?(dimension: Dimension): boolean;
  /** A page opens on the kind with the highest `fit`. */
  suggest?(varying: Dimension[], results: Result[]): { fit: number; x?: Dimension; series?: Dimension } | false;
  /** Shares out the `rest`, which the user did not pick. Left out, they join the categories. */
  arrange?(picked: Arrangement, rest: Dimension[], results: Result[]): Arrangement;
}

export interface Kind<Data> {
  /** Puts it in the run page's chart picker. */
  picker?: PickerEntry;
  /** What the marks stand for, for a caption. */
  reading: string;
  /** `data` may be one page of `whole`, whose scale it then has. */
  draw(data: Data, theme: Theme, whole: Data): Drawing;
  pages?(data: Data): Pages<Data>;
}
