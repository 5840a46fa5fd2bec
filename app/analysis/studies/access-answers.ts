import { shapeOf } from '../../model/axes.ts';
import { formatNumber, formatParams } from '../../model/format.ts';
import { isImageLayout } from '../../model/layouts.ts';
import type { WorkloadInfo } from '../../model/workload.ts';
import type { TimedCase } from '../contrast.ts';
import { judgeCases } from '../matching.ts';
import { formatRatio, listOf } from '../wording.ts';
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

/** A wide sweep has the rest in its charts. */
const MAX_SENTENCES = 3;

const isRow = ({ result }: TimedCase): boolean =>
  shapeOf(result.params.group).every((side, axis) => !axis || side === 1);
const threadsOf = ({ result }: TimedCase): number => shapeOf(result.params.group).reduce((all, side) => all * side);

/** A gather moves the same bytes through the same indices but writes a stream, so it is the control. */
function scatterAnswers(cases: TimedCase[]): Answer[] {
  const costs = ['sorted', 'shuffled'].flatMap((order) => {
    const [gathers, scatters] = ['gather', 'scatter'].map((pattern) => having(cases, { pattern, order }));
    const pairs = judgePairs(gathers, scatters, ['pattern']);
    return pairs.length > 0 ? { order, ...tendencyOf(pairs) } : [];
  });
  if (costs.length === 0) return [];
  const phraseOf = (cost: Tendency): string =>
    ({ same: 'costs nothing', inconclusive: 'has no clear cost' })[cost.verdict as string] ?? predicateOf(cost);
  const clauses = costs.map((cost) => `${phraseOf(cost)} with ${cost.order} indices`);
  const [sorted, shuffled] = ['sorted', 'shuffled'].map((order) => having(cases, { pattern: 'scatter', order }));
  const disorder = judgePairs(sorted, shuffled, ['order']);
  const shuffling = disorder.length > 0 ? tendencyOf(disorder) : undefined;
  const tail = shuffling?.verdict === 'slower' ? ` Shuffling makes a scatter take ${shuffling.ratios} as long.` : '';
  return [{ kind: kindOf(costs), text: `against a gather, a scatter ${clauses.join(', and ')}.${tail}` }];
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
    const named = own.slice(0, 5).map(({ name, speedup }) => {
      return verdict === 'faster' || verdict === 'slower' ? `${name} (${formatRatio(speedup)})` : name;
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

/** From rows of work-items over row-major data, change the group's shape, the storage, or both. */
function twoDimensionalAnswer(cases: TimedCase[], scope: string): Answer[] {
  const plain = having(cases, { layout: 'buffer2d' });
  const squares = cases.filter((each) => !isRow(each));
  const base = plain.find((row) => isRow(row) && squares.some((square) => threadsOf(square) === threadsOf(row)));
  if (!base) return [];
  const equals = cases.filter((each) => threadsOf(each) === threadsOf(base));
  const step = (layout: string, inRows: boolean): Tendency | undefined => {
    const rivals = having(equals, { layout }).filter((each) => isRow(each) === inRows);
    const best = fastest(rivals);
    return best && tendencyOf([judgeCases(base, best, null, rivals.length + 1)]);
  };
  const [threads, data, both] = [step('buffer2d', false), step('tiled', true), step('tiled', false)];
  if (!threads) return [];
  const helping = [threads.verdict === 'faster' && 'the threads', data?.verdict === 'faster' && 'the data'];
  const through = listOf(helping.filter((way) => way !== false));
  const tried = [threads, data, both].filter((each) => each !== undefined);
  const isOpen = tried.some(({ verdict }) => verdict === 'inconclusive');
  const otherwise =
    both?.verdict === 'faster'
      ? 'helps through threads and data together'
      : isOpen
        ? 'gives no clear gain'
        : 'does not help';
  const clauses = [
    `a 2-D work-group ${predicateOf(threads)}`,
    data && `tiled storage ${predicateOf(data)}`,
    both && `using both ${predicateOf(both)}`,
  ].filter((each) => each !== undefined);
  const text = `for ${scope}, 2-D ${through ? `helps through ${through}` : otherwise}: against rows, ${listOf(clauses)}.`;
  return [{ kind: kindOf(tried), text }];
}

function twoDimensionalAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const inGrids = ['buffer2d', 'tiled'].flatMap((layout) => having(cases, { layout }));
  // The patterns with two dimensions of their own come first.
  const isGridPattern = ({ result }: TimedCase): number =>
    Number(/transpose|stencil2d/.test(String(result.params.pattern)));
  return groupsOf(
    workload,
    inGrids.sort((a, b) => isGridPattern(b) - isGridPattern(a)),
    ['layout', 'group'],
  )
    .flatMap(({ cases: own, axes }) => {
      const { params } = own[0].result;
      const rest = formatParams(
        params,
        axes.filter((id) => id !== 'pattern'),
      );
      return twoDimensionalAnswer(own, `${params.pattern} ${rest}`.trim());
    })
    .slice(0, MAX_SENTENCES);
}

function strideAnswer(cases: TimedCase[], scope: string): Answer[] {
  const strideOf = ({ result }: TimedCase): number => Number(result.params.stride);
  const [base, ...others] = cases.toSorted((a, b) => strideOf(a) - strideOf(b));
  if (others.length === 0) return [];
  const steps = others.map((each) => ({ stride: strideOf(each), ...judgeCases(base, each, null) }));
  const start = `${formatNumber(base.result.metrics.gbPerSecond)} GB/s at stride ${strideOf(base)}`;
  const falls = steps.filter(({ verdict }) => verdict === 'slower');
  if (falls.length === 0) {
    const text = `${scope}bandwidth shows no ${kindOf(steps) === 'unclear' ? 'clear ' : ''}fall from ${start} up to stride ${steps.at(-1)?.stride}.`;
    return [{ kind: kindOf(steps), text }];
  }
  const half = falls.find(({ speedup }) => speedup < 0.5);
  const worst = falls.reduce((least, step) => (step.speedup < least.speedup ? step : least));
  const [first, ...later] = new Set([falls[0], half ?? worst, worst]);
  const share = (speedup: number): string => `${Number((100 * speedup).toPrecision(2))} %`;
  const tail = later.map(({ speedup, stride }) => `${share(speedup)} at stride ${stride}`);
  const text = `${scope}bandwidth falls from stride ${first.stride} on: of ${start}, ${share(first.speedup)} is left there`;
  return [{ kind: 'effect', text: `${listOf([text, ...tail])}.` }];
}

function strideAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  return groupsOf(workload, having(cases, { pattern: 'strided' }), ['stride'])
    .flatMap(({ cases: own, axes }) =>
      strideAnswer(own, axes.length > 0 ? `for ${formatParams(own[0].result.params, axes)}, ` : ''),
    )
    .slice(0, MAX_SENTENCES);
}

export const ACCESS_QUESTIONS: { question: string; answers(cases: TimedCase[], workload: WorkloadInfo): Answer[] }[] = [
  { question: 'Does scatter cost anything?', answers: scatterAnswers },
  { question: 'Where do images beat buffers?', answers: imageAnswers },
  { question: 'At what stride does bandwidth fall?', answers: strideAnswers },
  { question: 'Does 2-D help through the data or the threads?', answers: twoDimensionalAnswers },
];
