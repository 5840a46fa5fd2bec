import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import { judgeCases } from '../../../analysis/compare/matching.ts';
import {
  fastest,
  groupsOf,
  having,
  judgePair,
  kindOf,
  predicateOf,
  tendencyOf,
} from '../../../analysis/findings/pairs.ts';
import { formatParams } from '../../../model/format.ts';
import { listOf } from '../../../model/wording.ts';
import { shapeOf } from '../../../model/workloads/axes.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';

const groupOf = ({ result }: TimedCase): number[] => shapeOf(result.params.group);
const threadsOf = (each: TimedCase): number => groupOf(each).reduce((all, side) => all * side);
const isRow = (each: TimedCase): boolean => groupOf(each)[0] === threadsOf(each);

/** The ways of leaving rows of work-items over row-major data. */
type Steps = Record<'threads' | 'data' | 'both', TimedCase | undefined>;

/** A GPU resolves a few per cent, which is no reason to prefer one way. */
const NOTABLE_LEAD = 1.1;

const STEP_NAMES = { threads: 'a 2-D work-group', data: 'tiled storage', both: 'using both' };

function conclusionOf(base: TimedCase, { threads, data, both }: Steps): string | undefined {
  const beats = (loser: TimedCase | undefined, winner: TimedCase | undefined, byAtLeast = 1): boolean => {
    const judgement = loser && winner && judgeCases(loser, winner, null);
    return judgement?.verdict === 'faster' && judgement.speedup >= byAtLeast;
  };
  if (beats(base, threads) && beats(base, data)) {
    if (beats(data, threads, NOTABLE_LEAD)) return 'helps through both, but more through the threads';
    return beats(threads, data, NOTABLE_LEAD)
      ? 'helps through both, but more through the data'
      : 'helps through the threads and the data';
  }
  if (beats(base, threads)) return 'helps through the threads';
  if (beats(base, data)) return 'helps through the data';
  return beats(base, both) ? 'helps through threads and data together' : undefined;
}

function answerFor(cases: TimedCase[], scope: string): Answer[] {
  const squares = cases.filter((each) => !isRow(each));
  const base = having(cases, { layout: 'buffer2d' }).find(
    (row) => isRow(row) && squares.some((square) => threadsOf(square) === threadsOf(row)),
  );
  if (!base) return [];
  const equals = cases.filter((each) => threadsOf(each) === threadsOf(base));
  const best = (layout: string, inRows: boolean): TimedCase | undefined =>
    fastest(having(equals, { layout }).filter((each) => isRow(each) === inRows));
  const steps = { threads: best('buffer2d', false), data: best('tiled', true), both: best('tiled', false) };
  const tried = (['threads', 'data', 'both'] as const).flatMap((way) => {
    const step = steps[way];
    return step ? { name: STEP_NAMES[way], ...tendencyOf([judgePair(base, step)]) } : [];
  });
  const isOpen = tried.some(({ verdict }) => verdict === 'inconclusive');
  const conclusion = conclusionOf(base, steps) ?? (isOpen ? 'gives no clear gain' : 'does not help');
  const clauses = listOf(tried.map((each) => `${each.name} ${predicateOf(each)}`));
  return [{ kind: kindOf(tried), text: `for ${scope}, 2-D ${conclusion}: against rows, ${clauses}.` }];
}

export function twoDimensionalAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  // The patterns with two dimensions of their own come first.
  const rank = ({ result }: TimedCase): number => ['stencil2d', 'transpose'].indexOf(String(result.params.pattern));
  const inGrids = ['buffer2d', 'tiled']
    .flatMap((layout) => having(cases, { layout }))
    .sort((a, b) => rank(b) - rank(a));
  return groupsOf(workload, inGrids, ['layout', 'group']).flatMap(({ cases: own, axes }) => {
    const { pattern, ...rest } = own[0].result.params;
    return answerFor(own, `${pattern} ${formatParams(rest, axes)}`.trim());
  });
}
