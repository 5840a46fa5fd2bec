// What a workload's study makes of a run. It is plain data, since the window cannot load a workload.
import type { ChartData } from '../chart.ts';
import type { Finding } from '../finding.ts';
import type { Table } from '../table.ts';
import type { AxisValues } from './workload.ts';

/** A section of one chart or one table. After the first chart they fold away, unless one `staysOpen`. */
export type SimpleSection = { title: string; caption: string; staysOpen?: boolean } & (
  { chart: ChartData } | { table: Table }
);

/** What a survey's card shows of an answer: `Images`, `6.2× slower`, `than buffers`. */
export type AnswerFigure = Record<'label' | 'value' | 'detail', string>;

/** One thing learnt from one device's cases. Each string is one sentence that starts in lower case, to follow "On X, ". */
export interface Answer extends Pick<Finding, 'kind' | 'text'> {
  /** Replaces `text` at the head of a page. The first answer that has one goes there. */
  lead?: { headline: string; reason?: string };
  /** Never worth a place beside the headline. */
  isAside?: boolean;
  figures?: AnswerFigure[];
}

/** Picks a figure for the survey's report card: the best median among some cases. */
export interface Headline {
  label: string;
  /** The workload's first, unless told. */
  metric?: string;
  among?: AxisValues;
  /** Only the largest value of this axis counts: a small transfer stays in the host's cache. */
  size?: string;
  /** Words, or the axes that say what the best case was. */
  detail: string | string[];
}

export interface StudyTraits {
  /** Its answers stand in place of the general ones, which rank variants and axes. */
  standsAlone?: boolean;
  /** What each variant gains is told on any device, and not only where one CPU has several runtimes. */
  comparesEveryDevice?: boolean;
  /** Its cases keep pictures of what they computed. */
  hasFigures?: boolean;
  headlines?: Headline[];
}

export interface StudyOutcome extends StudyTraits {
  /** By device id, the most important first. */
  answers: Map<string, Answer[]>;
  sections: SimpleSection[];
  /** The indices of the results for which `Study.doesOtherWork` holds. */
  otherWork: number[];
}
