// The table of a comparison's matched cases.
import { hasWarning } from '../../analysis/findings/warnings.ts';
import { formatMetric } from '../../model/format.ts';
import type { ComparedCase, ComparisonRow, Verdict } from '../../model/results/comparison.ts';
import { TIME_METRIC } from '../../model/results/result.ts';
import { NOT_APPLICABLE, tableOf, type Cell, type Field } from '../../model/table.ts';
import { formatRatio } from '../../model/wording.ts';
import { axisCell, OBSTACLE_WORDS } from '../cells.ts';
import type { Block, Form } from '../section.ts';

/** An interval whose ends are more times apart than this says nothing. */
const MAX_INTERVAL_SPAN = 100;

const VERDICTS: Record<Verdict, Pick<Cell, 'tone' | 'hint'>> = {
  slower: { tone: 'bad', hint: 'The whole interval lies below 1×' },
  faster: { tone: 'good', hint: 'The whole interval lies above 1×' },
  inconclusive: { tone: 'muted', hint: 'The timings show neither a difference nor its absence' },
  same: { hint: 'The whole interval is within 5 %' },
};

/** A gain that rests on a warning is not shown as good news. */
export function verdictCell(verdict: Verdict, rows: ComparisonRow[], text: string = verdict): Cell {
  const { tone, hint } = VERDICTS[verdict];
  return {
    text,
    hint,
    badge: verdict,
    sortKey: verdict,
    tone: tone === 'good' && rows.some(hasWarning) ? 'warn' : tone,
  };
}

function figureCell({ rate }: ComparisonRow, { seconds, metrics, warnings }: ComparedCase): Cell {
  if (!seconds) return NOT_APPLICABLE;
  const value = rate ? metrics[rate.id] : seconds.median;
  return { text: formatMetric(value, rate ?? TIME_METRIC), sortKey: value, warnings };
}

/** `reach` is the logarithm of the ratio at either end of the drawing. */
function intervalCell({ speedup, interval, verdict, obstacle }: ComparisonRow, reach: number): Cell {
  const place = (ratio: number): number => Math.max(-1, Math.min(1, Math.log(ratio) / reach));
  const ends = interval?.map(formatRatio).join(' to ') ?? '';
  const isTelling = interval && interval[1] / interval[0] <= MAX_INTERVAL_SPAN;
  return {
    text: obstacle && !isTelling ? OBSTACLE_WORDS[obstacle] : ends,
    tone: 'muted',
    sortKey: interval?.[0],
    dot: { at: place(speedup), interval: interval?.map(place), tone: VERDICTS[verdict].tone },
  };
}

/** The greatest slowdown comes first. */
export function rowsTable(rows: ComparisonRow[], form: Form, names: [string, string]): Block {
  const axes = [...new Set(rows.flatMap(({ params }) => Object.keys(params)))];
  const shown = axes.filter((id) => new Set(rows.flatMap(({ params }) => params[id] ?? [])).size > 1);
  const constants = rows.flatMap(({ params }) => Object.entries(params)).filter(([id]) => !shown.includes(id));
  const reach = rows.reduce((most, { speedup }) => Math.max(most, Math.abs(Math.log(speedup)) * 1.25), Math.LN2);
  const rank = ({ verdict }: ComparisonRow): number => Object.keys(VERDICTS).indexOf(verdict);
  const sorted = rows.toSorted(
    (a, b) => rank(a) - rank(b) || (a.verdict === 'faster' ? b.speedup - a.speedup : a.speedup - b.speedup),
  );
  const fields: Field<ComparisonRow>[] = [
    ...shown.map((id) => ({ title: id, cellOf: ({ params }: ComparisonRow) => axisCell(params[id]) })),
    { title: names[0], isNumeric: true, cellOf: (row) => figureCell(row, row.baseline) },
    { title: names[1], isNumeric: true, cellOf: (row) => figureCell(row, row.candidate) },
    {
      title: 'Speed-up',
      isNumeric: true,
      weight: 'main',
      sorts: 'descending',
      cellOf: ({ speedup }) => ({ text: formatRatio(speedup), sortKey: speedup }),
    },
    // The window draws the intervals, on a scale that starts at the left.
    { title: '95 % interval', isNumeric: form !== 'interactive', cellOf: (row) => intervalCell(row, reach) },
    { title: 'Verdict', cellOf: (row) => verdictCell(row.verdict, [row]) },
  ];
  const sortable = fields.map((field): Field<ComparisonRow> => ({ sorts: 'ascending', ...field }));
  return {
    kind: 'table',
    label: 'Matched cases',
    table: tableOf(sortable, sorted),
    shared: { params: Object.fromEntries(constants) },
  };
}
