import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import {
  having,
  judgePairs,
  kindOf,
  predicateOf,
  tendencyOf,
  type Tendency,
} from '../../../analysis/findings/pairs.ts';
import type { CardQuestion } from '../../../analysis/findings/study.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import { imageAnswers } from './images.ts';
import { strideAnswers } from './strides.ts';
import { twoDimensionalAnswers } from './two-dimensions.ts';

/** A gather moves the same bytes through the same indices but writes a stream, so it is the control. */
function scatterAnswers(cases: TimedCase[]): Answer[] {
  const costs = ['sorted', 'shuffled'].flatMap((order) => {
    const [gathers, scatters] = ['gather', 'scatter'].map((pattern) => having(cases, { pattern, order }));
    const pairs = judgePairs(gathers, scatters, ['pattern']);
    return pairs.length > 0 ? { order, ...tendencyOf(pairs) } : [];
  });
  if (costs.length === 0) return [];
  const phraseOf = (cost: Tendency): string =>
    cost.verdict === 'same' ? flagged('costs nothing', cost) : predicateOf(cost);
  const clauses = costs.map((cost) => `with ${cost.order} indices ${phraseOf(cost)}`);
  const [sorted, shuffled] = ['sorted', 'shuffled'].map((order) => having(cases, { pattern: 'scatter', order }));
  const disorder = judgePairs(sorted, shuffled, ['order']);
  const shuffling = disorder.length > 0 ? tendencyOf(disorder) : undefined;
  const tail =
    shuffling?.verdict === 'slower'
      ? ` Shuffling makes a scatter take ${flagged(`${shuffling.ratios} as long`, shuffling)}.`
      : '';
  return [{ kind: kindOf(costs), text: `against a gather, a scatter ${clauses.join(', and one ')}.${tail}` }];
}

export const ACCESS_QUESTIONS: CardQuestion[] = [
  { question: 'Does scatter cost anything?', answers: scatterAnswers },
  { question: 'Where do images beat buffers?', answers: imageAnswers },
  { question: 'At what stride does bandwidth fall?', answers: strideAnswers },
  { question: 'Does 2-D help through the data or the threads?', answers: twoDimensionalAnswers },
];
