import { scalar } from '../../arrays/elements.ts';
import { cached } from '../../model/lists.ts';
import type { Step } from '../../plan/workload.ts';
import { AXIS_NAMES, factorOffset, type AxisPlan, type Factor } from './kinetic.ts';
import type { LocalProgram } from './program.ts';

const [X, Y, Z] = [0, 1, 2];

/** Which launches make up time steps. */
export interface Schedule {
  /** Two time steps from the middle of an evolution. `cycleMeaning` lists the same steps for the reference. */
  cycle: Step[];
  cycleMeaning: (number | 'local')[];
  /** From one whole state to another, `count` Strang steps later. */
  evolve(count: number): Step[];
  /** One axis's factor on the first `fields` members, counting through both components. */
  kinetic(axis: number, factor: Factor, fields: number, to?: string): Step;
}

/** Equal launches must be one object, so that the engine binds them once. */
function memoised<Args extends unknown[]>(make: (...args: Args) => Step): (...args: Args) => Step {
  const made = new Map<string, Step>();
  return (...args) => cached(made, args.join(), () => make(...args));
}

export function scheduleOf(
  method: 'fused' | 'separate',
  { physics, potentialArgs, localPass }: LocalProgram,
  plans: AxisPlan[],
): Schedule {
  const { members, cells } = physics;
  const offset = (factor: Factor, axis: number): Step['args'][number] =>
    scalar('uint', factorOffset(physics, factor, axis));
  const along = (axis: number, name: string, fields: number, args: Step['args']): Step => ({
    kernel: `${name}_${AXIS_NAMES[axis]}`,
    args: [...args, 'roots'],
    ...plans[axis].writer.launch(plans[axis].lines.count * fields),
  });
  const kinetic = memoised((axis: number, factor: Factor, fields: number, to: string = 'psi') =>
    along(axis, 'kinetic', fields, ['psi', to, offset(factor, axis), 'factors']),
  );
  const factorBefore = (step: number, count: number): Factor => (step === 0 || step === count ? 'half' : 'whole');

  if (method === 'separate') {
    const transforms = [0, 1].map((inverse) =>
      [X, Y, Z].map((axis) => along(axis, 'transform', 2 * members, ['psi', scalar('uint', inverse)])),
    );
    const multiply = memoised((factor: Factor) => ({
      kernel: 'multiply',
      args: ['psi', offset(factor, X), 'factors'],
      global: [(2 * members * cells) / plans[X].lanes],
      local: null,
    }));
    const drift = (factor: Factor): Step[] => [...transforms[0], multiply(factor), ...transforms[1]];
    return {
      cycle: [...drift('whole'), localPass, ...drift('whole'), localPass],
      cycleMeaning: [X, Y, Z, 'local', X, Y, Z, 'local'],
      evolve: (count) => [
        ...Array.from({ length: count }, (_, step) => [...drift(factorBefore(step, count)), localPass]).flat(),
        ...drift('half'),
      ],
      kinetic,
    };
  }

  // The axes' factors commute, so steps can alternate x·local·x, y, z·local·z, y: two passes over memory each.
  const fused = memoised((axis: number, before: Factor, after: Factor) =>
    along(axis, 'fused', members, [...potentialArgs, 'psi', offset(before, axis), offset(after, axis), 'factors']),
  );
  const both = (axis: number, factor: Factor): Step => kinetic(axis, factor, 2 * members);
  const fusedAxis = (step: number): number => (step % 2 === 0 ? X : Z);
  const stepOf = (step: number, before: Factor, after: Factor): Step[] => [
    fused(fusedAxis(step), before, after),
    both(Y, after),
  ];
  return {
    cycle: [0, 1].flatMap((step) => stepOf(step, 'whole', 'whole')),
    cycleMeaning: [X, 'local', X, Y, Z, 'local', Z, Y],
    evolve: (count) => [
      both(Z, 'half'),
      both(Y, 'half'),
      ...Array.from({ length: count }, (_, step) =>
        stepOf(step, factorBefore(step, count), factorBefore(step + 1, count)),
      ).flat(),
      both(fusedAxis(count), 'half'),
    ],
    kinetic,
  };
}
