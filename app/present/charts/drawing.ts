// What a kind of chart gets, and what it gives to the window and to a report.
import type { ChartConfiguration } from 'chart.js';

/** What differs between the window and a report. Colours are CSS values. */
export interface Theme {
  font: string;
  text: string;
  muted: string;
  line: string;
  warn: string;
  series(index: number): string;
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

export interface Kind<Data> {
  /** What the marks stand for, for a caption. */
  reading: string;
  /** `data` may be one page of `whole`, whose scale it then has. */
  draw(data: Data, theme: Theme, whole: Data): Drawing;
  pages?(data: Data): Pages<Data>;
}
