// The comparison page: a section for each candidate against the baseline.
import { hasWarning } from '../../analysis/findings/warnings.ts';
import { deviceLabel } from '../../model/devices/device.ts';
import { formatParams, plural } from '../../model/format.ts';
import { distinctBy } from '../../model/lists.ts';
import type {
  ComparedCase,
  Comparison,
  ComparisonRow,
  Pairing,
  UnmatchedCase,
  Verdict,
} from '../../model/results/comparison.ts';
import { plainTable, type Cell } from '../../model/table.ts';
import { firstFew, formatRatio, listOf } from '../../model/wording.ts';
import {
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
} from '../section.ts';
import { differenceSections, sourceSections } from './changes.ts';
import { rowsTable, verdictCell } from './rows.ts';

const MAX_NAMED_UNMATCHED = 5;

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
  const names: [string, string] = ['Baseline', 'Candidate'];
  const nameOf = (each: UnmatchedCase): string =>
    `${each.workload} ${formatParams(each.params)}`.trim() + onDevice(each);
  return section(`${candidate} against ${baseline}`, [
    section('Verdicts', [summary], { style: 'bare' }),
    ...groups.map(([title, own]) => section(title, [rowsTable(own, form, names)])),
    ...differenceSections(pairing, names),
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
