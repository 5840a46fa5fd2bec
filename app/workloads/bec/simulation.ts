import { scalar, type Real } from '../../arrays/elements.ts';
import { range } from '../../plan/code.ts';
import type { ArraySpec, CaseDevice, Step } from '../../plan/workload.ts';
import type { Physics } from './physics.ts';
import type { Schedule } from './schedule.ts';

/** The sums of `moments` in bec/observe.cl, times the cell volume, for an average member. */
export interface Moments {
  atoms1: number;
  atoms2: number;
  overlapRe: number;
  overlapIm: number;
  potential: number;
  interaction: number;
  x: number;
}
const SUMS = 7;

/** Energies per atom, in ħω. */
export interface Energies {
  kinetic: number;
  potential: number;
  interaction: number;
  total: number;
}

export interface Setup {
  physics: Physics;
  type: Real;
  lanes: number;
  potentialArgs: string[];
  schedule: Schedule;
  /** Work-items that share a sum. */
  summers: number;
}

const STEPS_BETWEEN_CHECKS = 50;
const MAX_CHECKS = 400;

/** The ground state counts as found once the energy falls by less than this share. A float resolves no less. */
const CONVERGED: Record<Real, number> = { float: 1e-7, double: 1e-9 };

/** Launches handed over at once, which bounds the list for a long evolution. */
const MAX_STEPS_AT_ONCE = 10_000;

export function simulationArrays({ type, summers }: Setup, psi: ArraySpec): Record<string, ArraySpec> {
  return {
    scratch: { type, shape: psi.shape, use: 'scratch' },
    sums: { type, shape: [summers, SUMS], use: 'scratch' },
  };
}

/** A condensate that stays on the device. Only sums come back. */
export class Simulation {
  private readonly device: CaseDevice;
  private readonly setup: Setup;

  constructor(device: CaseDevice, setup: Setup) {
    this.device = device;
    this.setup = setup;
  }

  evolve(steps: number): void {
    for (let left = steps; left > 0; left -= MAX_STEPS_AT_ONCE) {
      this.device.run(this.setup.schedule.evolve(Math.min(left, MAX_STEPS_AT_ONCE)));
    }
  }

  moments(members: number = this.setup.physics.members): Moments {
    const { potentialArgs, physics } = this.setup;
    const sums = this.sum([], 'moments', [...potentialArgs, 'psi'], members * physics.cells);
    const [atoms1, atoms2, overlapRe, overlapIm, potential, interaction, x] = sums.map((sum) => sum / members);
    return { atoms1, atoms2, overlapRe, overlapIm, potential, interaction, x };
  }

  energies(): Energies {
    const { physics, schedule } = this.setup;
    const fields = 2 * physics.members;
    const moments = this.moments();
    const atoms = moments.atoms1 + moments.atoms2;
    const [x, y, z] = range(3).map(
      (axis) =>
        this.sum(
          [schedule.kinetic(axis, 'energy', fields, 'scratch')],
          'inner_product',
          ['psi', 'scratch'],
          fields * physics.cells,
        )[0],
    );
    const [kinetic, potential, interaction] = [
      (x + y + z) / physics.members,
      moments.potential,
      moments.interaction,
    ].map((energy) => energy / atoms);
    return { kinetic, potential, interaction, total: kinetic + potential + interaction };
  }

  /**
   * Takes the first member of component 1 to the ground state in imaginary time; all else must be zero.
   * Gives whether it converged.
   */
  relax(): boolean {
    const { physics, schedule, potentialArgs, type, lanes } = this.setup;
    const halfStep = range(3).map((axis) => schedule.kinetic(axis, 'imaginaryHalf', 1));
    const elementwise = (kernel: string, args: Step['args']): Step => ({
      kernel,
      args,
      global: [physics.cells / lanes],
      local: null,
    });
    const initial = this.energies();
    let mu = initial.total + initial.interaction;
    let last = Infinity;
    for (let check = 0; check < MAX_CHECKS; check++) {
      for (let count = 0; count < STEPS_BETWEEN_CHECKS; count++) {
        const step = [...halfStep, elementwise('relax', [...potentialArgs, 'psi', scalar(type, mu)]), ...halfStep];
        const scale = Math.sqrt(physics.atoms / this.sum(step, 'inner_product', ['psi', 'psi'], physics.cells)[0]);
        this.device.run([elementwise('rescale', ['psi', scalar(type, scale)])]);
        // The change of the norm measures the error of mu, and so corrects it.
        mu += Math.log(scale) / physics.imaginaryH;
      }
      const { total } = this.energies();
      if (!(Math.abs(last - total) > CONVERGED[type] * Math.abs(total))) return true;
      last = total;
    }
    return false;
  }

  private sum(before: Step[], kernel: string, args: string[], cells: number): number[] {
    const { summers, physics } = this.setup;
    this.device.run([
      ...before,
      { kernel, args: [...args, 'sums', scalar('uint', cells)], global: [summers], local: null },
    ]);
    const totals = new Array<number>(SUMS).fill(0);
    this.device.scan('sums', (chunk, first) => {
      for (let i = 0; i < chunk.length; i++) totals[(first + i) % SUMS] += chunk[i];
    });
    return totals.map((total) => total * physics.cellVolume);
  }
}
