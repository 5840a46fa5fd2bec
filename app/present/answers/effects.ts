// Which axes matter on one device.
import { contrastsWithLeader, strongestContrast, type Contrast } from '../../analysis/compare/contrast.ts';
import { hasRate, type TimedCase } from '../../analysis/compare/matching.ts';
import { nounOf } from '../../analysis/compare/names.ts';
import { judgePair, judgePairs } from '../../analysis/compare/pairs.ts';
import { formatAxisValue } from '../../model/format.ts';
import { headlineRateOf } from '../../model/results/metrics.ts';
import { listOf } from '../../model/wording.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { Axis, WorkloadInfo } from '../../model/workloads/workload.ts';
import { contrastClause } from './contrast.ts';

function contrastsOf(axis: Axis, workload: WorkloadInfo, cases: TimedCase[]): Contrast[] {
  const rate = axis.role === 'problem' ? headlineRateOf(workload) : null;
  // The times of different problems say nothing about which is done better.
  if (axis.role === 'problem' && !rate) return [];
  const usable = cases.filter((each) => axis.id in each.result.params && (!rate || hasRate(each, rate)));
  const groups = Map.groupBy(usable, ({ result }) => result.params[axis.id]);
  const judge: typeof judgePair = (baseline, candidate) => judgePair(baseline, candidate, groups.size, rate);
  return contrastsWithLeader(groups, (...sides) =>
    judgePairs(workload, ...sides, [axis.id], { absentMatchesAny: true, judge }),
  );
}

function effectOf(axis: Axis, contrast: Contrast): Answer {
  const clause = contrastClause(formatAxisValue(contrast.winner), formatAxisValue(contrast.loser), contrast);
  const isAside = axis.role === 'problem';
  return {
    kind: 'effect',
    text: `the choice of ${nounOf(axis)} matters: ${isAside ? 'for the same work, ' : ''}${clause}.`,
    isAside,
  };
}

/** The largest effect comes first, and the axes without one last. */
export function axisAnswers(workload: WorkloadInfo, cases: TimedCase[], axes: Axis[]): Answer[] {
  const evidence = axes.flatMap((axis) => {
    const contrasts = contrastsOf(axis, workload, cases);
    return contrasts.length > 0 ? { axis, contrasts, strongest: strongestContrast(contrasts) } : [];
  });
  const effects = evidence
    .flatMap(({ axis, strongest }) => (strongest ? { axis, strongest } : []))
    .sort((a, b) => b.strongest.typicalLead - a.strongest.typicalLead);
  const idle = Map.groupBy(
    evidence.filter(({ strongest }) => !strongest),
    ({ contrasts }) => contrasts.every(({ verdict }) => verdict === 'same'),
  );
  return [
    ...effects.map(({ axis, strongest }) => effectOf(axis, strongest)),
    ...[...idle].map(([areAlike, own]): Answer => ({
      kind: areAlike ? 'no-effect' : 'unclear',
      text: `the choice of ${listOf(
        own.map(({ axis }) => nounOf(axis)),
        'or',
      )} makes no ${areAlike ? 'measurable' : 'clear'} difference.`,
      isAside: true,
    })),
  ];
}
