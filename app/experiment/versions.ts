// A case beside the same case in another version of its experiment.
import { isReal } from '../arrays/numbers.ts';
import type { Device } from '../model/devices/device.ts';
import type { Params } from '../model/workloads/workload.ts';
import type { Built, OtherVersion, Plan } from '../plan/workload.ts';
import type { CaseProgram } from './bind/program.ts';
import { align, inputsFrom, type Alignment, type Problem } from './check/alignment.ts';
import type { Expectation } from './check/expectations.ts';
import type { BoundCase, Language, Refill } from './language.ts';
import { checkedPlan, planOf, type Comparison } from './plans.ts';

export interface OldReference extends Comparison, Alignment {
  /** Whether its outputs are the ones that the new version should give. */
  isBinding: boolean;
}

/** The version's own language, with what else it takes to bind one case. */
export type Partner = Omit<OtherVersion, 'workload'> & { main: Language };

export function problemOf({ logical, steps }: BoundCase, program: CaseProgram, source: string, built: Built): Problem {
  const isFactor = (name: string): boolean =>
    steps
      .flatMap((step) => (step.do ? [] : built.signature(step.kernel)))
      .some((parameter) => parameter.name === name && parameter.type !== null && isReal(parameter.type.element));
  return { arrays: logical, program, source, isFactor };
}

/** Without its own axes, Brook stores its outputs in logical order. */
function plainParams({ axes }: Language, params: Params): Params {
  const plain = Object.entries(params).filter(([id]) => !axes.some((axis) => axis.id === id));
  return { ...(axes.some(({ id }) => id === 'width') && { width: 1 }), ...Object.fromEntries(plain) };
}

/** Only a build tells the types of some arrays. */
function bound(partner: Partner, params: Params, device: Device) {
  const [compiled, program] = [partner.main.prepare(params, device), partner.main.programOf(params)];
  const built = partner.build(compiled.source, compiled.options);
  return { ...compiled, problem: problemOf(compiled.bind(built), program, compiled.source, built) };
}

/** Only an edit of the experiment file sets another problem. Sizes that follow the source may follow its bugs. */
export function asReference(old: Partner, own: Problem, device: Device, isFileEdited: boolean): OldReference {
  const { source, options, bind, problem } = bound(old, plainParams(old.main, old.params), device);
  const alignment = align(own, problem);
  return {
    ...alignment,
    isBinding: alignment.isComparable && (alignment.change === null || !isFileEdited),
    other: { origin: 'the old version', verb: 'differ', basis: 'old-version', names: alignment.names },
    reference(refill) {
      const inputs = inputsFrom(refill?.(own.arrays) ?? own.arrays, alignment);
      return { source, options, plan: (built) => planOf(bind(built, inputs), problem.program) };
    },
  };
}

/** Undefined where the new version has a mistake, which its own round will report. */
export function inputsOfNewer(newer: Partner, own: Problem, device: Device): Refill | undefined {
  try {
    const { problem } = bound(newer, newer.params, device);
    return inputsFrom(problem.arrays, align(problem, own));
  } catch {
    return undefined;
  }
}

/** The expectations give only their tolerances here. */
export function planAgainstOld(
  own: BoundCase,
  program: CaseProgram,
  expected: Map<string, Expectation>,
  { other, reference, change, isComparable }: OldReference,
  isDecisive: boolean,
): ReturnType<NonNullable<Plan['againstOld']>> {
  const expectations = new Map([...expected].map(([name, { rtol, atol }]) => [name, { rtol, atol }]));
  const checks = { expectations, other, whyUnchecked: 'The two versions have no output in common.' };
  return {
    change,
    isDecisive,
    plan: isComparable ? { ...checkedPlan(own, program, checks), reference: reference?.() } : null,
  };
}
