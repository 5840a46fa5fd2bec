import { hasWarning, WarningList } from '../analysis/findings/warnings.ts';
import { deviceLabel } from '../model/devices/device.ts';
import { formatMetric, formatParams, formatSeconds, plural } from '../model/format.ts';
import type {
  ComparedCase,
  Comparison,
  ComparisonRow,
  Pairing,
  UnmatchedCase,
  Verdict,
} from '../model/results/comparison.ts';
import type { Cell, Table } from '../model/table.ts';
import { formatRatio, listOf } from '../model/wording.ts';
import { firstFew } from './failures.ts';
import { axisCell, NOT_APPLICABLE } from './result-tables.ts';

/** One pairing in words and tables, for HTML, Markdown and the terminal alike. */
export interface PairingView {
  title: string;
  summary: string;
  /** One for each workload and device, the greatest slowdown first. */
  tables: (Table & { caption: string; warnings: string[] })[];
  differences: Table;
  unmatched: { heading: string; cases: string[] }[];
  sourceDiffs: { heading: string; diff: string }[];
  /** Empty unless some sources changed in ways that `sourceDiffs` does not show. */
  sourceRemark: string;
}

const VERDICT_TONES: Record<Verdict, Cell['tone']> = {
  faster: 'good',
  slower: 'bad',
  same: undefined,
  inconclusive: 'muted',
};

function summaryOf({ geometricMean, verdicts }: Pairing, rows: ComparisonRow[]): string {
  if (geometricMean === null) return 'No case was timed on both sides, so nothing was compared.';
  const counts = Object.entries(verdicts).flatMap(([verdict, count]) =>
    count > 0 ? `${count} ${verdict === 'same' ? 'the same' : verdict}` : [],
  );
  const warned = rows.filter(hasWarning).length;
  const caveat = warned > 0 ? `; ${warned} with a warning` : '';
  return `${plural(rows.length, 'pair')}: ${listOf(counts)}${caveat}. The geometric mean speed-up is ${formatRatio(geometricMean)}.`;
}

function figureCell({ rate }: ComparisonRow, side: ComparedCase, warnings: WarningList): Cell {
  if (!side.seconds) return NOT_APPLICABLE;
  const text = rate ? formatMetric(side.metrics[rate.id], rate) : formatSeconds(side.seconds.median);
  return hasWarning(side) ? { text: `${text} (${warnings.markOf(side)})`, tone: 'warn' } : { text };
}

function rowsTable(rows: ComparisonRow[], device: string): PairingView['tables'][number] {
  const axes = [...new Set(rows.flatMap(({ params }) => Object.keys(params)))];
  const shown = axes.filter((id) => new Set(rows.flatMap(({ params }) => params[id] ?? [])).size > 1);
  const constants = rows.flatMap(({ params }) => Object.entries(params)).filter(([id]) => !shown.includes(id));
  const rank = ({ verdict }: ComparisonRow): number => ['slower', 'faster', 'inconclusive', 'same'].indexOf(verdict);
  const warnings = new WarningList(rows);
  return {
    warnings: warnings.lines,
    caption: [rows[0].workload, device, formatParams(Object.fromEntries(constants))].filter(Boolean).join(' · '),
    columns: [
      ...shown.map((title) => ({ title })),
      ...['Baseline', 'Candidate', 'Speed-up', '95 % interval'].map((title) => ({ title, isNumeric: true })),
      { title: 'Verdict' },
    ],
    rows: rows
      .toSorted((a, b) => rank(a) - rank(b) || (a.verdict === 'faster' ? b.speedup - a.speedup : a.speedup - b.speedup))
      .map((row) => ({
        cells: [
          ...shown.map((id) => axisCell(row.params[id])),
          figureCell(row, row.baseline, warnings),
          figureCell(row, row.candidate, warnings),
          { text: formatRatio(row.speedup) },
          { text: row.interval?.map(formatRatio).join(' to ') ?? 'too few rounds', tone: 'muted' },
          {
            text: row.verdict,
            tone: row.verdict === 'faster' && hasWarning(row) ? 'warn' : VERDICT_TONES[row.verdict],
          },
        ],
      })),
  };
}

function unmatchedGroups(
  unmatched: UnmatchedCase[],
  deviceOf: (each: ComparedCase) => string,
): PairingView['unmatched'] {
  // A pair is told once: by the side that failed, or by the candidate where both met the same fate.
  const untold = unmatched.filter(({ side, status, partnerStatus }) =>
    status === 'ok' ? partnerStatus === null : side === 'candidate' || status !== partnerStatus,
  );
  const whose = ({ side, status, partnerStatus }: UnmatchedCase): string =>
    status === partnerStatus ? 'on both sides' : `in the ${side}`;
  return [...Map.groupBy(untold, (each) => `${whose(each)}: ${each.reason.replace(/^it (was )?/, '')}`)].map(
    ([why, cases]) => {
      const lines = cases.map((each) => [each.workload, formatParams(each.params), deviceOf(each)].join(' ').trim());
      return { heading: `${plural(cases.length, 'case')} ${why}`, cases: firstFew(lines, 5) };
    },
  );
}

export function pairingViews({ pairings, rows, unmatched }: Comparison): PairingView[] {
  const rowsByPairing = Map.groupBy(rows, ({ pairing }) => pairing);
  const unmatchedByPairing = Map.groupBy(unmatched, ({ pairing }) => pairing);
  return pairings.map((pairing, at) => {
    const own = rowsByPairing.get(at) ?? [];
    const lone = unmatchedByPairing.get(at) ?? [];
    const cases = [...own.map(({ candidate }) => candidate), ...lone];
    const devices = [...new Map(cases.map(({ device }) => [device.id, device])).values()];
    const deviceOf = ({ device }: ComparedCase): string =>
      devices.length > 1 ? `on ${deviceLabel(device, devices)}` : '';
    const groups = Map.groupBy(own, ({ workload, candidate }) => `${workload}\n${candidate.device.id}`);
    const { undiffedCaseCount } = pairing;
    return {
      title: `${pairing.candidate} against ${pairing.baseline}`,
      summary: summaryOf(pairing, own),
      tables: [...groups.values()].map((group) => rowsTable(group, deviceOf(group[0].candidate))),
      differences: {
        columns: [{ title: 'What else differs' }, { title: 'Baseline' }, { title: 'Candidate' }],
        rows: pairing.differences.map(({ what, baseline, candidate }) => ({
          cells: [what, baseline, candidate].map((text) => ({ text })),
        })),
      },
      unmatched: unmatchedGroups(lone, deviceOf),
      sourceDiffs: pairing.sourceDiffs.map(({ diff, caseCount }) => ({
        heading: `The source differs in ${plural(caseCount, 'pair')}`,
        diff,
      })),
      sourceRemark:
        undiffedCaseCount > 0 ? `Source changes in ${plural(undiffedCaseCount, 'pair')} are not shown.` : '',
    };
  });
}
