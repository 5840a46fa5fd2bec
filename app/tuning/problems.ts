import { product } from '../arrays/elements.ts';
import { unlessThrown } from '../model/errors.ts';
import { axisApplies, expandAxes } from '../model/workloads/axes.ts';
import type { Axis, AxisValues, Params } from '../model/workloads/workload.ts';
import type { Workload } from '../plan/workload.ts';
import type { Condition, Dimension } from './cluster.ts';
import { Space } from './space.ts';

export interface Problem {
  /** The values of the problem axes. */
  problem: Params;
  /** Its variants. */
  space: Space;
  combinations: number;
}

/** An axis has a value exactly where it applies. */
function onlyCondition(axis: Axis): Condition {
  return {
    axes: [axis.id, ...Object.keys(axis.only ?? {})],
    holds: (params) => axis.id in params === axisApplies(axis, params),
  };
}

/** A search tests conditions in any order, so one that an earlier condition guards counts as false if it throws. */
export function inAnyOrder(conditions: Condition[]): Condition[] {
  return conditions.map((condition, at) => {
    const { axes } = condition;
    if (!conditions.slice(0, at).some((earlier) => earlier.axes.some((id) => axes.includes(id)))) return condition;
    return { axes, holds: (params) => unlessThrown(() => condition.holds(params), false) };
  });
}

function conditionsOf(workload: Workload): Condition[] {
  const { axes } = workload.info;
  const whole = workload.allows ? [{ axes: axes.map(({ id }) => id), holds: workload.allows.bind(workload) }] : [];
  return [...axes.filter(({ only }) => only).map(onlyCondition), ...inAnyOrder(workload.conditions ?? whole)];
}

/** Times of different problems do not compare, so each point of the problem axes gets a space of its own. */
export function problemsOf(workload: Workload, values: AxisValues): Problem[] {
  const { axes } = workload.info;
  const problemAxes = axes.filter(({ role }) => role === 'problem');
  const isProblemAxis = ([id]: [string, unknown]): boolean => problemAxes.some((axis) => axis.id === id);
  const amongThemselves = problemAxes.map((axis) => ({
    ...axis,
    only: Object.fromEntries(Object.entries(axis.only ?? {}).filter(isProblemAxis)),
  }));
  const combinations = product(axes.map(({ id, role }) => (role === 'variant' ? values[id].length : 1)));

  return expandAxes(amongThemselves, values).map((problem) => {
    const dimensions = axes.map(({ id, role, only }): Dimension => {
      const own = role === 'variant' ? values[id] : [problem[id]];
      return { id, values: [...new Set(only ? [...own, undefined] : own)] };
    });
    return { problem, space: new Space(dimensions, conditionsOf(workload)), combinations };
  });
}
