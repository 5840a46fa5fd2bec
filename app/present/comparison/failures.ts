// A comparison's answer where a side failed.
import { plural } from '../../model/format.ts';
import type { UnmatchedCase } from '../../model/results/comparison.ts';
import { isFailure, type Status } from '../../model/results/result.ts';
import { OUTCOME_PHRASES, shareOf } from '../../model/wording.ts';
import { briefly } from '../answers/wrong.ts';
import { sentenceOf, speedClause, type Gist } from './sentences.ts';
import type { ComparisonView } from './view.ts';

const hasTurnedBad = ({ side, status, partnerStatus }: UnmatchedCase): boolean =>
  side === 'candidate' && (status === 'wrong' || (partnerStatus === 'ok' && isFailure(status)));

/** No speed-up matters beside a candidate that is wrong, or that fails where the baseline did not. */
export function failureGist(view: ComparisonView): Gist | undefined {
  const failed = view.unmatched.filter(hasTurnedBad);
  const first = failed.find(({ status }) => status === 'wrong') ?? failed.at(0);
  if (!first) return undefined;
  const pairing = view.pairings[first.pairing];
  const [baseline, candidate] = pairing.names;
  const own = pairing.unmatched.filter(
    ({ side, status }) => side === 'candidate' && (status === 'ok' || isFailure(status)),
  );
  const alike = own.filter((each) => hasTurnedBad(each) && each.status === first.status);
  const total = own.length + pairing.rows.length;
  const outcome = first.status === 'wrong' ? 'is wrong' : OUTCOME_PHRASES[first.status];
  const share = total > 1 ? ` in ${shareOf(alike.length, total, 'case')}` : '';
  const were = (status: Status): boolean => alike.every(({ partnerStatus }) => partnerStatus === status);
  const before = were('ok') ? `, where ${baseline} passed` : were('wrong') ? `, as is ${baseline}` : '';
  const others = failed.length - alike.length;
  return {
    headline: sentenceOf(`${candidate} ${outcome}${share}${before}`, pairing.scope),
    tone: 'bad',
    reason: briefly(view.resultOf(first)),
    sentences: [
      ...(others > 0 ? [`${plural(others, 'more case')} failed.`] : []),
      ...(pairing.rows.length > 0 ? [`In the rest, ${speedClause(pairing)}.`] : []),
    ],
  };
}

/** A lone candidate that runs where the baseline failed. */
export function mendedGist({ pairings: [pairing, other] }: ComparisonView): Gist | undefined {
  const mended = (pairing?.unmatched ?? []).filter(
    ({ side, status, partnerStatus }) =>
      side === 'candidate' && status === 'ok' && partnerStatus && isFailure(partnerStatus),
  );
  if (other || mended.length === 0) return undefined;
  const [baseline, candidate] = pairing.names;
  return {
    headline: sentenceOf(`${candidate} passes ${plural(mended.length, 'case')} that ${baseline} failed`, pairing.scope),
    sentences: pairing.rows.length > 0 ? [`In the rest, ${speedClause(pairing)}.`] : [],
  };
}
