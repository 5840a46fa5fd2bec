// The comparison page: a section for each candidate against the baseline.
import { hasWarning } from '../analysis/findings/warnings.ts';
import { deviceLabel } from '../model/devices/device.ts';
import { formatMetric, formatParams, plural } from '../model/format.ts';
import { distinctBy } from '../model/lists.ts';
import type {
  ComparedCase,
  Comparison,
  ComparisonRow,
  Pairing,
  UnmatchedCase,
  Verdict,
} from '../model/results/comparison.ts';
import { TIME_METRIC } from '../model/results/result.ts';
import { NOT_APPLICABLE, plainTable, tableOf, type Cell, type Field } from '../model/table.ts';
import { firstFew, formatRatio, listOf } from '../model/wording.ts';
import { axisCell, OBSTACLE_WORDS } from './cells.ts';
import {
  code,
  section,
  sectionIfAny,
  slot,
  table,
  text,
  type Block,
  type Form,
  type Maybe,
  type Section,
  type Tile,
} from './section.ts';

const MAX_NAMED_UNMATCHED = 5;
/** An interval whose ends are more times apart than this says nothing. */
const MAX_INTERVAL_SPAN = 100;

const VERDICTS: Record<Verdict, Pick<Cell, 'tone' | 'hint'>> = {
  slower: { tone: 'bad', hint: 'The whole interval lies below 1×' },
  faster: { tone: 'good', hint: 'The whole interval lies above 1×' },
  inconclusive: { tone: 'muted', hint: 'The timings show neither a difference nor its absence' },
  same: { hint: 'The whole interval is within 5 %' },
};

/** A gain that rests on a warning is not shown as good news. */
function verdictCell(verdict: Verdict, rows: ComparisonRow[], text: string = verdict): Cell {
  const { tone, hint } = VERDICTS[verdict];
  return {
    text,
    hint,
    badge: verdict,
    sortKey: verdict,
    tone: tone === 'good' && rows.some(hasWarning) ? 'warn' : tone,
  };
}

function summaryTile(geometricMean: number, { verdicts }: Pairing, rows: ComparisonRow[]): Tile {
  const counts = (Object.keys(verdicts) as Verdict[]).flatMap((verdict) => {
    const own = rows.filter((row) => row.verdict === verdict);
    return own.length > 0
      ? verdictCell(verdict, own, `${own.length} ${verdict === 'same' ? 'the same' : verdict}`)
      : [];
  });
  const warned = rows.filter(hasWarning).length;
  const caveats: Cell[] = warned > 0 ? [{ text: `${warned} with a warning`, tone: 'warn' }] : [];
  const tally = [listOf(counts.map((cell) => cell.text)), ...caveats.map((cell) => cell.text)].join('; ');
  const value = formatRatio(geometricMean);
  return {
    label: 'Speed-up',
    value,
    aside: `geometric mean of ${plural(rows.length, 'case')}`,
    tally: [...counts, ...caveats],
    sentence: { text: `${plural(rows.length, 'pair')}: ${tally}. The geometric mean speed-up is ${value}.` },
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
function rowsTable(rows: ComparisonRow[], form: Form): Block {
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
    { title: 'Baseline', isNumeric: true, cellOf: (row) => figureCell(row, row.baseline) },
    { title: 'Candidate', isNumeric: true, cellOf: (row) => figureCell(row, row.candidate) },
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

function unmatchedSections(
  unmatched: UnmatchedCase[],
  nameOf: (each: UnmatchedCase) => string,
  form: Form,
  style: Section['style'],
): Section[] {
  // A pair is told once: by the side that failed, or by the candidate where both met the same fate.
  const told = unmatched.filter(({ side, status, partnerStatus }) =>
    status === 'ok' ? partnerStatus === null : side === 'candidate' || status !== partnerStatus,
  );
  const whyOf = ({ side, status, partnerStatus, reason }: UnmatchedCase): string =>
    `${status === partnerStatus ? 'On both sides' : `In the ${side}`}: ${reason}`;
  const limit = form === 'interactive' ? Infinity : MAX_NAMED_UNMATCHED;
  const rows = [...Map.groupBy(told, whyOf)].flatMap(([why, cases]) =>
    firstFew(cases.map(nameOf), limit).map((name) => [name, why]),
  );
  const title = `${plural(told.length, 'case')} without a partner`;
  return sectionIfAny(title, [table('Cases without a partner', plainTable(['Case', 'Why'], rows))], { style });
}

function sourceSections({ sourceDiffs, undiffedCaseCount }: Pairing): Section[] {
  const changes = sourceDiffs.map(({ diff, caseCount }, at) =>
    code('source diff', diff, 'diff', `Change ${at + 1}, in ${plural(caseCount, 'pair')}`),
  );
  const rest = undiffedCaseCount > 0 && `Source changes in ${plural(undiffedCaseCount, 'pair')} are not shown.`;
  return sectionIfAny('The source differs', [...changes, text(rest, 'muted')], { style: 'folded' });
}

function pairingSection(pairing: Pairing, rows: ComparisonRow[], unmatched: UnmatchedCase[], form: Form): Section {
  const { baseline, candidate, geometricMean } = pairing;
  const cases = [...rows.map((row) => row.candidate), ...unmatched];
  const devices = distinctBy(cases, ({ device }) => device.id).map(({ device }) => device);
  const onDevice = ({ device }: ComparedCase): string =>
    devices.length > 1 ? ` on ${deviceLabel(device, devices)}` : '';
  const groups = [...Map.groupBy(rows, (row) => row.workload + onDevice(row.candidate))];
  const summary: Maybe<Block> =
    geometricMean === null
      ? text('No case was timed on both sides, so nothing was compared.')
      : { kind: 'tiles', look: 'plain', tiles: [summaryTile(geometricMean, pairing, rows)] };
  const differences = plainTable(
    ['What', 'Baseline', 'Candidate'],
    pairing.differences.map((each) => [each.what, each.baseline, each.candidate]),
  );
  const nameOf = (each: UnmatchedCase): string =>
    `${each.workload} ${formatParams(each.params)}`.trim() + onDevice(each);
  return section(`${candidate} against ${baseline}`, [
    section('Verdicts', [summary], { style: 'bare' }),
    ...groups.map(([title, own]) => section(title, [rowsTable(own, form)])),
    ...sectionIfAny('What else differs', [table('Differences', differences)]),
    ...sourceSections(pairing),
    form === 'interactive' && slot('listings'),
    ...unmatchedSections(unmatched, nameOf, form, rows.length > 0 ? 'folded' : undefined),
  ]);
}

/** In the order of the comparison's `pairings`. */
export function comparisonSections({ pairings, rows, unmatched }: Comparison, form: Form): Section[] {
  const rowsOf = Map.groupBy(rows, ({ pairing }) => pairing);
  const unmatchedOf = Map.groupBy(unmatched, ({ pairing }) => pairing);
  return pairings.map((pairing, at) => pairingSection(pairing, rowsOf.get(at) ?? [], unmatchedOf.get(at) ?? [], form));
}
