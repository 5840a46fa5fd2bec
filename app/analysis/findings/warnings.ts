import type { ChartData, ChartPoint } from '../../model/chart.ts';
import { formatNumber, plural } from '../../model/format.ts';
import type { Result } from '../../model/results/result.ts';
import { listOf, shareOf } from '../../model/wording.ts';

export type Warned = Pick<Result, 'warnings'>;

export function hasWarning({ warnings = [] }: Warned): boolean {
  return warnings.length > 0;
}

export function warningLines({ warnings = [] }: Warned): string[] {
  return warnings.map((text) => `Warning: ${text}`);
}

/** The warnings of a figure that rests on all of these results. */
export function warningsOfAll(results: readonly Warned[]): string[] {
  return [...new Set(results.flatMap(({ warnings = [] }) => warnings))];
}

/** For a sentence that names these results, or quotes a figure that rests on them. */
export function flagged(text: string, ...results: (Warned | undefined)[]): string {
  return results.some((result) => result && hasWarning(result)) ? `${text} (with a warning)` : text;
}

/** The warnings of a table's rows. Each is told once under a number, by which the rows name it. */
export class WarningList<Row extends Warned = Warned> {
  private readonly entries = new Map<string, { number: number; rows: Row[] }>();

  constructor(rows: readonly Row[]) {
    for (const row of rows) {
      for (const text of new Set(row.warnings)) {
        const entry = this.entries.get(text) ?? { number: this.entries.size + 1, rows: [] };
        entry.rows.push(row);
        this.entries.set(text, entry);
      }
    }
  }

  /** `Warning 2: …`, for each. */
  get lines(): string[] {
    return [...this.entries.keys()].map((text) => this.lineOf(text));
  }

  /** The lines of which this row is the first to be warned. */
  linesFirstAt(row: Row): string[] {
    const own = [...new Set(row.warnings)].filter((text) => this.entries.get(text)?.rows[0] === row);
    return own.map((text) => this.lineOf(text));
  }

  /** `warnings 1 and 3`; empty for a row with none. */
  markOf({ warnings }: Warned): string {
    const numbers = [...new Set(warnings)].flatMap((text) => this.entries.get(text)?.number ?? []);
    if (numbers.length === 0) return '';
    if (this.entries.size === 1) return 'warning';
    return `warning${numbers.length > 1 ? 's' : ''} ${listOf(numbers.sort((a, b) => a - b).map(String))}`;
  }

  private lineOf(text: string): string {
    return `Warning${this.entries.size > 1 ? ` ${this.entries.get(text)?.number}` : ''}: ${text}`;
  }
}

const MAX_SUMMARISED = 3;

/** The commonest warnings of these results, for the head of a page whose table has them all. */
export function summariseWarnings(results: readonly Result[], noun = 'timed case'): string[] {
  const ran = results.filter(({ status }) => status === 'ok');
  const texts = ran.flatMap(({ warnings }) => [...new Set(warnings)]);
  const groups = [...Map.groupBy(texts, (text) => text)].sort(([, a], [, b]) => b.length - a.length);
  const rest = groups.length - MAX_SUMMARISED;
  return [
    ...groups
      .slice(0, MAX_SUMMARISED)
      .map(([text, { length }]) => `Warning for ${shareOf(length, ran.length, noun)}: ${text}`),
    ...(rest > 0 ? [`The table of ${noun}s has ${plural(rest, 'more warning')}.`] : []),
  ];
}

/** The variation selector keeps it from being drawn as an emoji. */
export const WARNING_SIGN = '⚠\uFE0E';

/** The figure at a bar or in a cell. */
export function pointLabel({ value, isWarned }: Pick<ChartPoint, 'value' | 'isWarned'>): string {
  return formatNumber(value) + (isWarned ? ` ${WARNING_SIGN}` : '');
}

/** Explains that sign, and stands for it in a chart that prints no figures. Empty where no case has a warning. */
export function chartCaution({ series }: ChartData): string {
  const cases = new Map(series.flatMap(({ points }) => points.map(({ index, isWarned }) => [index, isWarned])));
  const warned = [...cases.values()].filter(Boolean).length;
  return warned > 0 ? `${WARNING_SIGN} The table has a warning for ${shareOf(warned, cases.size, 'case')} here.` : '';
}
