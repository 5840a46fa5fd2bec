// What a comparison comes to.
import { tendencyOf } from '../../analysis/compare/pairs.ts';
import { flagged } from '../../analysis/findings/warnings.ts';
import { formatAxisValue, plural } from '../../model/format.ts';
import { SIDES, type ComparisonRow, type SideName, type UnmatchedCase } from '../../model/results/comparison.ts';
import { isFailure } from '../../model/results/result.ts';
import { capitalised, listOf, OUTCOME_PHRASES, shareOf, shortList } from '../../model/wording.ts';
import type { AxisValue } from '../../model/workloads/workload.ts';
import { cautionsOf, checkLine } from '../answers/checks.ts';
import { contrastClause } from '../answers/contrast.ts';
import { gapOf, roughMetric } from '../answers/words.ts';
import type { BlockOf } from '../section.ts';
import { rowNotes } from './rows.ts';
import { workloadIn, type ComparisonView, type PairingView } from './view.ts';

const MAX_SENTENCES = 3;

type Gist = Pick<BlockOf<'answer'>, 'headline' | 'reason' | 'sentences' | 'tone'>;

/** A user's label or value keeps its spelling at the start of a sentence. Only Weir's own article does not. */
export const opening = (words: string): string => words.replace(/^the /, 'The ');

export function questionOf({ by, pairings }: ComparisonView): string {
  const [baselines, candidates] = [0, 1].map((side) => [...new Set(pairings.map(({ names }) => names[side]))]);
  if (by === 'run' && pairings.length === 1) return `Is ${candidates[0]} faster than ${baselines[0]}?`;
  return `Which is ${candidates.length > 1 ? 'fastest' : 'faster'}: ${shortList([...baselines, ...candidates], 4, 'or')}?`;
}

/** The table shows every verdict, so a lone one among many is told too: it may be the regression that was looked for. */
function speedSentence({ names: [baseline, candidate], rows }: PairingView): string {
  if (rows.length === 0) return `No case was timed for both ${candidate} and ${baseline}.`;
  return `${opening(contrastClause(candidate, baseline, tendencyOf(rows, false)))}.`;
}

function figuresOf({ compared, rate }: ComparisonRow): string {
  const [before, after] = [compared.baseline, compared.candidate].map((value) => roughMetric(value, rate ?? undefined));
  return before === after
    ? `both ${rate ? 'reach' : 'take'} about ${after}`
    : `it ${rate ? 'reaches' : 'takes'} ${after}, against ${before}`;
}

/** Default sizes follow the device, so two machines' default runs often differ in one axis alone. */
function whyUnmatched({ runs }: ComparisonView, pairing: PairingView): string {
  const lone = pairing.unmatched.filter(({ status }) => status === 'ok');
  const [first] = lone;
  const valuesOn = (side: SideName, id: string): AxisValue[] => [
    ...new Set(
      lone.flatMap((each) => (each.side === side && each.workload === first.workload ? (each.params[id] ?? []) : [])),
    ),
  ];
  const apart = (first ? workloadIn(runs, first.workload).axes : []).flatMap(({ id }) => {
    const [before, after] = SIDES.map((side) => valuesOn(side, id));
    const isApart = before.length > 0 && after.length > 0 && !before.some((value) => after.includes(value));
    return isApart ? { id, before: before.map(formatAxisValue), after: after.map(formatAxisValue) } : [];
  });
  if (apart.length === 0) return speedSentence(pairing);
  const gaps = apart.map(({ id, before, after }) => `${id} (${shortList(after, 3)} against ${shortList(before, 3)})`);
  const settings = apart.map(({ id, before }) => `--set ${id}=${before.join()}`).join(' ');
  return `The two sides differ in ${listOf(gaps)}: run ${pairing.names[1]} again with ${settings}.`;
}

function speedGist(view: ComparisonView, pairing: PairingView): Gist {
  const { rows, verdicts, geometricMean } = pairing;
  const headline = speedSentence(pairing);
  if (geometricMean === null)
    return { headline: 'Nothing could be compared.', reason: whyUnmatched(view, pairing), sentences: [] };
  if (rows.length === 1)
    return { headline, reason: `${capitalised(flagged(figuresOf(rows[0]), rows[0]))}.`, sentences: [] };
  const undecided = verdicts.same + verdicts.inconclusive;
  if (undecided === rows.length) {
    const all = shareOf(rows.length, rows.length, 'case');
    return {
      headline,
      reason: verdicts.inconclusive > 0 ? `That holds for ${all}.` : `They are within 5 % in ${all}.`,
      sentences: [],
    };
  }
  const gap = gapOf([geometricMean]);
  const overall = gap === '0 %' ? 'as fast' : `${gap} ${geometricMean > 1 ? 'faster' : 'slower'}`;
  const rest = `${undecided === 1 ? 'The other case shows' : `The other ${undecided} show`} no clear difference.`;
  return {
    headline,
    reason: `Over ${shareOf(rows.length, rows.length, 'case')} it is ${flagged(overall, ...rows)}, as a geometric mean.`,
    sentences: undecided > 0 ? [rest] : [],
  };
}

function rankingGist({ pairings }: ComparisonView): Gist {
  const ranked = pairings.toSorted((a, b) => (b.geometricMean ?? 0) - (a.geometricMean ?? 0));
  const gaining = ranked.filter(({ verdicts }) => verdicts.faster > 0);
  const [baseline] = pairings[0].names;
  const headline =
    gaining.length > 0
      ? `${opening(
          shortList(
            gaining.map(({ names }) => names[1]),
            3,
          ),
        )} can beat ${baseline}.`
      : pairings.every(({ verdicts, rows }) => rows.length > 0 && verdicts.slower === rows.length)
        ? `The fastest is ${baseline}.`
        : `Nothing is clearly faster than ${baseline}.`;
  // Of many, the best and the worst.
  const told = ranked.length > MAX_SENTENCES ? [ranked[0], ranked[ranked.length - 1]] : ranked;
  return { headline, sentences: told.map(speedSentence) };
}

const hasTurnedBad = ({ side, status, partnerStatus }: UnmatchedCase): boolean =>
  side === 'candidate' && partnerStatus === 'ok' && isFailure(status);

/** No speed-up matters beside a candidate that fails where the baseline did not. A wrong one comes first. */
function failureGist(view: ComparisonView): Gist | undefined {
  const failed = view.unmatched.filter(hasTurnedBad);
  const first = failed.find(({ status }) => status === 'wrong') ?? failed.at(0);
  if (!first) return undefined;
  const pairing = view.pairings[first.pairing];
  const [baseline, candidate] = pairing.names;
  const own = pairing.unmatched.filter(hasTurnedBad);
  const count = own.filter(({ status }) => status === first.status).length;
  const total = own.length + pairing.rows.length;
  const outcome = first.status === 'wrong' ? 'is wrong' : OUTCOME_PHRASES[first.status];
  const others = failed.length - count;
  return {
    headline: `${opening(candidate)} ${outcome}${total > 1 ? ` in ${shareOf(count, total, 'case')}` : ''}, where ${baseline} ran.`,
    tone: 'bad',
    reason: view.resultOf(first)?.message?.split('\n')[0],
    sentences: [
      ...(others > 0 ? [`${plural(others, 'more case')} failed that ${baseline} ran.`] : []),
      ...(pairing.rows.length > 0
        ? [`In the rest, ${contrastClause(candidate, baseline, tendencyOf(pairing.rows, false))}.`]
        : []),
    ],
  };
}

export function comparisonAnswer(view: ComparisonView): BlockOf<'answer'> {
  const { pairings, rows, unmatched, runs } = view;
  const cases = [
    ...rows.flatMap(({ baseline, candidate }) => [baseline, candidate]),
    ...unmatched.filter(({ status }) => status !== 'ok' || rows.length === 0),
  ];
  const resultsOf = (some: typeof cases) => [...new Set(some.flatMap((each) => view.resultOf(each) ?? []))];
  const request = { ...runs[0].request, sweeps: runs.flatMap((run) => run.request.sweeps) };
  const cautions = runs.flatMap((run) =>
    cautionsOf(run, resultsOf(cases.filter(({ runId }) => runId === run.id))).map((line) =>
      runs.length > 1 ? `Run ${run.id}: ${line}` : line,
    ),
  );
  const gist =
    failureGist(view) ??
    (pairings.length === 0
      ? { headline: 'Nothing was compared.', sentences: [] }
      : pairings.length === 1
        ? speedGist(view, pairings[0])
        : rankingGist(view));
  return {
    kind: 'answer',
    ...gist,
    check: checkLine({ request }, resultsOf(cases)),
    cautions: [...cautions, ...rowNotes(rows)],
  };
}
