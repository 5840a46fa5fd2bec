// What a workload's study makes of a run. It is plain data, since the window cannot load a workload.
import type { ChartData } from '../chart.ts';
import type { Finding } from '../finding.ts';
import type { Table } from '../table.ts';
import type { AxisValues } from './workload.ts';

/** A section of one chart or one table. */
export type SimpleSection = { title: string; caption: string } & ({ chart: ChartData } | { table: Table });

/** A sentence that still lacks its scope: the caller adds the device, and the capital letter. */
export type Answer = Pick<Finding, 'kind' | 'text'>;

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
  /** Its findings stand in place of the general ones, which rank variants. */
  standsAlone?: boolean;
  /** What each variant gains is told on any device, and not only where one CPU has several runtimes. */
  comparesEveryDevice?: boolean;
  headlines?: Headline[];
}

export interface StudyOutcome extends StudyTraits {
  findings: Omit<Finding, 'workload'>[];
  sections: SimpleSection[];
  /** In a survey, by device id. An entry without a `question` is for the workload's own. */
  answers: Record<string, { question?: string; answer?: Answer }[]>;
  /** The indices of the results for which `Study.doesOtherWork` holds. */
  otherWork: number[];
}
