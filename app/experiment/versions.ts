// A case beside the same case in another version of its experiment.
import { isReal } from '../arrays/numbers.ts';
import type { Device } from '../model/devices/device.ts';
import { cached } from '../model/lists.ts';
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

export function problemOf(bound: BoundCase, program: CaseProgram, source: string, built: Built): Problem {
  const problem = { arrays: bound.logical, program, source };
  // Brook, which has a check of its own, takes no counts, and its generated kernels have no signatures.
  if (bound.own) return { ...problem, isFactor: () => true };
  // Asked now, since the problem may outlive the built program.
  const factors = [...new Set(bound.steps.flatMap((step) => (step.do ? [] : step.kernel)))]
    .flatMap((kernel) => built.signature(kernel))
    .flatMap(({ name, type }) => (type && isReal(type.element) ? name : []));
  return { ...problem, isFactor: (name) => factors.includes(name) };
}

/** Without its own axes, Brook stores its outputs in logical order. */
function plainParams({ axes }: Language, params: Params): Params {
  const plain = Object.entries(params).filter(([id]) => !axes.some((axis) => axis.id === id));
  return { ...(axes.some(({ id }) => id === 'width') && { width: 1 }), ...Object.fromEntries(plain) };
}

type BoundPartner = ReturnType<Language['prepare']> & { problem: Problem };

/** Every round of a case asks for its partner again. */
const boundPartners = new WeakMap<Language, Map<string, BoundPartner>>();
const KEPT_CASES = 256;

/** Only a build tells the types of some arrays. */
function bound(partner: Partner, params: Params, device: Device): BoundPartner {
  const bind = (): BoundPartner => {
    const [compiled, program] = [partner.main.prepare(params, device), partner.main.programOf(params)];
    const built = partner.build(compiled.source, compiled.options);
    return { ...compiled, problem: problemOf(compiled.bind(built), program, compiled.source, built) };
  };
  const known = cached(boundPartners, partner.main, () => new Map());
  return cached(known, JSON.stringify([device.id, device.maxGroupSize, params]), bind, KEPT_CASES);
}

/** Only an edit of the experiment file sets another problem. Sizes that follow the source may follow its bugs. */
export function asReference(old: Partner, own: Problem, device: Device): OldReference {
  const { source, options, bind, problem } = bound(old, plainParams(old.main, old.params), device);
  const alignment = align(own, problem);
  return {
    ...alignment,
    isBinding: alignment.isComparable && (alignment.change === null || !old.isFileEdited),
    other: { origin: 'the old version', verb: 'differ', basis: 'old-version', names: alignment.names },
    reference(refill) {
      const inputs = inputsFrom(refill?.(own.arrays) ?? own.arrays, alignment);
      return { source, options, plan: (built) => planOf(bind(built, inputs), problem.program) };
    },
  };
}

/** Undefined where it has them already, or where the new version has a mistake, which its own round will report. */
export function inputsOfNewer(newer: Partner, own: Problem, device: Device): Refill | undefined {
  try {
    const { problem } = bound(newer, newer.params, device);
    const refill = inputsFrom(problem.arrays, align(problem, own));
    const isChanged = Object.entries(refill(own.arrays)).some(([name, array]) => array !== own.arrays[name]);
    return isChanged ? refill : undefined;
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
): ReturnType<NonNullable<Plan['againstOld']>> {
  const expectations = new Map(
    [...expected].map(([name, { rtol, atol, isUnordered }]) => [name, { rtol, atol, isUnordered }]),
  );
  const checks = { expectations, other, whyUnchecked: 'The two versions have no output in common.' };
  return {
    change,
    plan: isComparable ? { ...checkedPlan(own, program, checks), reference: reference?.() } : null,
  };
}
