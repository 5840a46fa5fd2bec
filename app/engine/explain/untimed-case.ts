import { dataBytes } from '../../arrays/elements.ts';
import { POISON } from '../../arrays/poison.ts';
import type { Session } from '../../backends/backend.ts';
import type { Device } from '../../model/devices/device.ts';
import { unlessThrown, WrongResult } from '../../model/errors.ts';
import { usualGroup } from '../../plan/groups.ts';
import type { Plan, Recipe, Step } from '../../plan/workload.ts';
import type { BoundCase } from '../bound-case.ts';
import type { CaseSetup } from '../case-setup.ts';
import type { Digests } from '../digests.ts';
import type { BuiltProgram, ProgramCache } from '../program-cache.ts';
import type { Report, RoundRequest } from '../protocol.ts';

/** A case that is built, with its arrays filled. */
export interface UntimedCase {
  session: Session;
  device: Device;
  programs: ProgramCache;
  digests: Digests;
  recipe: Recipe;
  built: BuiltProgram;
  plan: Plan;
  bound: BoundCase;
  /** Of what the arrays hold now. Null where the case's check has nothing to compare with. */
  passesCheck(this: void): boolean | null;
}

export function untimedCase(cases: CaseSetup, request: RoundRequest, report: Report): UntimedCase {
  const { session, device, programs, pool } = cases;
  const { recipe, built, plan } = cases.build(request, report);
  report({ activity: 'filling its arrays' });
  const bound = cases.bindFresh(built.program, plan, report);
  const check = (): true | null =>
    plan.check?.(bound, { reference: cases.referenceInOwnPool(plan, report), blank: POISON }).metrics ? true : null;
  const passesCheck = (): boolean | null => unlessThrown<boolean | null>(check, false, WrongResult);
  return { session, device, programs, digests: pool.digests, recipe, built, plan, bound, passesCheck };
}

/** Undefined where the driver chooses. */
export function givenGroup({ built }: UntimedCase, { kernel, local, global }: Step): number[] | undefined {
  return local ?? built.program.requiredGroup(kernel)?.slice(0, global.length);
}

export function groupOf(subject: UntimedCase, step: Step): number[] {
  return givenGroup(subject, step) ?? usualGroup(step.global, subject.built.program.maxGroupSize(step.kernel));
}

/** For each argument that is an array. */
export function arraysOf(
  { bound }: UntimedCase,
  { args, byteOffsets }: Step,
): ({ bytes: number; isImage: boolean } | undefined)[] {
  return args.map((arg, at) => {
    const spec = typeof arg === 'string' ? bound.arrays.get(arg)?.spec : undefined;
    return spec && { bytes: dataBytes(spec) - (byteOffsets?.[at] ?? 0), isImage: spec.image !== undefined };
  });
}
