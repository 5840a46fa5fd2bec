// The sentences that every answer to a comparison is made of.
import { tendencyOf } from '../../analysis/compare/tendency.ts';
import { capitalised } from '../../model/wording.ts';
import { contrastClause } from '../answers/contrast.ts';
import type { PairingView } from './view.ts';

/** A user's label or value keeps its spelling at the start of a sentence. Only Weir's own words do not. */
export const opening = (words: string): string => words.replace(/^(the|there|no|it) /, capitalised);

/** One verdict among many pairs is told too, unlike in a run's answer: it may be the regression that was looked for. */
export function speedClause({ names: [baseline, candidate], rows }: PairingView): string {
  if (rows.length === 0) return `no case was timed for both ${candidate} and ${baseline}`;
  return contrastClause(candidate, baseline, tendencyOf(rows, false));
}

export const scopedSentence = (clause: string, scope?: string): string =>
  `${scope ? `${capitalised(scope)}, ${clause}` : opening(clause)}.`;

export const speedSentence = (pairing: PairingView): string => scopedSentence(speedClause(pairing), pairing.scope);
