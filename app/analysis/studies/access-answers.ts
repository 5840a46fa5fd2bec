import { formatParams } from '../../model/format.ts';
import { isImageLayout } from '../../model/layouts.ts';
import type { WorkloadInfo } from '../../model/workload.ts';
import type { TimedCase } from '../contrast.ts';
import { judgeCases } from '../matching.ts';
import { formatRatio, listOf } from '../wording.ts';
import { twoDimensionalAnswers } from './access-2d.ts';
import { strideAnswers } from './access-strides.ts';
import {
  fastest,
  groupsOf,
  having,
  judgePairs,
  kindOf,
  predicateOf,
  tendencyOf,
  type Answer,
  type Tendency,
} from './pairs.ts';

/** A gather moves the same bytes through the same indices but writes a stream, so it is the control. */
function scatterAnswers(cases: TimedCase[]): Answer[] {
  const costs = ['sorted', 'shuffled'].flatMap((order) => {
    const [gathers, scatters] = ['gather', 'scatter'].map((pattern) => having(cases, { pattern, order }));
    const pairs = judgePairs(gathers, scatters, ['pattern']);
    return pairs.length > 0 ? { order, ...tendencyOf(pairs) } : [];
  });
  if (costs.length === 0) return [];
  const phraseOf = (cost: Tendency): string => (cost.verdict === 'same' ? 'costs nothing' : predicateOf(cost));
  const clauses = costs.map((cost) => `with ${cost.order} indices ${phraseOf(cost)}`);
  const [sorted, shuffled] = ['sorted', 'shuffled'].map((order) => having(cases, { pattern: 'scatter', order }));
  const disorder = judgePairs(sorted, shuffled, ['order']);
  const shuffling = disorder.length > 0 ? tendencyOf(disorder) : undefined;
  const tail = shuffling?.verdict === 'slower' ? ` Shuffling makes a scatter take ${shuffling.ratios} as long.` : '';
  return [{ kind: kindOf(costs), text: `against a gather, a scatter ${clauses.join(', and one ')}.${tail}` }];
}

/** For each problem, the fastest buffer and the fastest image. */
export function imageRaces(
  workload: WorkloadInfo,
  cases: TimedCase[],
): { buffer: TimedCase; image: TimedCase; of: number }[] {
  return groupsOf(workload, cases, ['layout', 'group']).flatMap((problem) => {
    const images = problem.cases.filter(({ result }) => isImageLayout(String(result.params.layout)));
    const [buffer, image] = [fastest(problem.cases.filter((each) => !images.includes(each))), fastest(images)];
    return buffer && image ? { buffer, image, of: problem.cases.length } : [];
  });
}

function imageAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const races = imageRaces(workload, cases);
  if (races.length === 0) return [];
  const [{ axes }] = groupsOf(
    workload,
    races.map(({ image }) => image),
    ['pattern', 'layout', 'group'],
  );
  const judged = races.map(({ buffer, image, of }) => ({
    name: `${image.result.params.pattern} ${formatParams(image.result.params, axes)}`.trim(),
    ...judgeCases(buffer, image, null, of),
  }));
  const clause = (verdict: string, verb: string): string[] => {
    const own = judged.filter((each) => each.verdict === verdict);
    const named = own.slice(0, 5).map(({ name, speedup }, at) => {
      return verdict === 'faster' || verdict === 'slower'
        ? `${name} (${formatRatio(speedup)}${at === 0 ? ' as fast' : ''})`
        : name;
    });
    if (own.length > named.length) named.push(`${own.length - named.length} more`);
    return own.length > 0 ? [`${verb} ${listOf(named)}`] : [];
  };
  const wins = clause('faster', 'beat buffers at');
  const clauses = [
    ...wins,
    ...clause('same', 'tie with buffers at'),
    ...clause('inconclusive', 'cannot be told from buffers at'),
    ...clause('slower', 'lose to buffers at'),
  ];
  const isRout = wins.length === 0 && judged.length > 1 && judged.every(({ verdict }) => verdict !== 'inconclusive');
  const text = `${isRout ? 'images win at none of these patterns: they' : 'images'} ${clauses.join('; they ')}.`;
  return [{ kind: kindOf(judged), text }];
}

export const ACCESS_QUESTIONS: { question: string; answers(cases: TimedCase[], workload: WorkloadInfo): Answer[] }[] = [
  { question: 'Does scatter cost anything?', answers: scatterAnswers },
  { question: 'Where do images beat buffers?', answers: imageAnswers },
  { question: 'At what stride does bandwidth fall?', answers: strideAnswers },
  { question: 'Does 2-D help through the data or the threads?', answers: twoDimensionalAnswers },
];
