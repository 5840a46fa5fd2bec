import { formatNumber } from '../../model/format.ts';
import { sum } from '../../model/lists.ts';
import { range } from '../../plan/code.ts';
import { kineticEnergies, type Physics } from './physics.ts';
import type { Energies } from './simulation.ts';

/** As a share of the summed magnitudes of the energy's parts. Stable steps stay far below it. */
const MAX_ENERGY_GAIN = 0.02;

export interface State {
  atoms: number;
  energies: Energies;
}

/**
 * In µs. Split steps resonate once the fastest mode turns by π in a step, and the cloud's own
 * interaction adds up to twice its energy at the peak to that mode's.
 */
function longestStableStep(physics: Physics, peakDensity: number): number {
  const kinetic = sum(range(3), (axis) => Math.max(...kineticEnergies(physics, axis)));
  const interaction = 2 * peakDensity * Math.max(...[physics.g11, physics.g12, physics.g22].map(Math.abs));
  // Without interaction the step is linear and unitary, so nothing can grow.
  if (interaction === 0) return Infinity;
  return (1000 * physics.milliseconds * Math.PI) / (kinetic + interaction);
}

/** Losses alone can raise the total energy, or that of each atom, but not both. */
function hasGainedEnergy(start: State, end: State): boolean {
  const { kinetic, potential, interaction, total } = start.energies;
  const limit = total + MAX_ENERGY_GAIN * (kinetic + Math.abs(potential) + Math.abs(interaction));
  return end.energies.total > limit && end.energies.total * end.atoms > limit * start.atoms;
}

/** An unstable evolution keeps its atoms, so only the step and the energy give it away. */
export function stabilityWarnings(physics: Physics, peakDensity: number, start: State, end: State): string[] {
  const longest = longestStableStep(physics, peakDensity);
  const isTooLong = 1000 * physics.milliseconds * physics.h > longest;
  const hasHeated = hasGainedEnergy(start, end);
  if (!isTooLong && !hasHeated) return [];
  const causes = [
    hasHeated && 'The cloud gained energy, which the equations do not allow.',
    isTooLong && `On this grid a time step longer than ${formatNumber(longest)} µs can go unstable.`,
  ];
  return [[...causes.filter(Boolean), 'The speed holds; lower dt before trusting the physics.'].join(' ')];
}
