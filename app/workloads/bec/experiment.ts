import { UNIT_ROUNDOFF } from '../../arrays/elements.ts';
import { largestSize } from '../../arrays/sizes.ts';
import { WrongResult } from '../../model/errors.ts';
import { formatNumber } from '../../model/format.ts';
import type { Curves, Figure } from '../../model/results/figure.ts';
import { range } from '../../plan/code.ts';
import type { CaseDevice, Output, Simulated } from '../../plan/workload.ts';
import type { BecParams } from './info.ts';
import type { Physics } from './physics.ts';
import { Simulation, type Setup } from './simulation.ts';
import { Plane, rangeOf } from './slices.ts';
import { stabilityWarnings } from './stability.ts';
import { readSingle, thomasFermi, writePulsed, writeSingle } from './start.ts';
import { potentialOf, type Trap } from './trap.ts';

const FRAMES = 25;

interface Snapshot {
  milliseconds: number;
  atoms1: number;
  atoms2: number;
  visibility: number;
  densities: number[][];
}

function figuresOf(snapshots: Snapshot[], plane: Plane, potential: Float64Array): Figure[] {
  const time = { label: 'Time', unit: 'ms', values: snapshots.map(({ milliseconds }) => milliseconds) };
  const curves = (title: string, series: Record<string, 'atoms1' | 'atoms2' | 'visibility'>): Curves => ({
    kind: 'curves',
    title,
    x: time,
    y: { label: title, unit: '' },
    curves: Object.entries(series).map(([label, key]) => ({
      label,
      values: snapshots.map((snapshot) => snapshot[key]),
    })),
  });
  const [, peak] = rangeOf(snapshots.flatMap(({ densities }) => densities.flat()));
  const cut = plane.cut(potential);
  return [
    plane.figure('Potential', { label: 'Potential', unit: 'ħω', range: rangeOf(cut) }, [cut], null),
    ...range(2).map((component) =>
      plane.figure(
        `Density of component ${component + 1}`,
        { label: 'Density', unit: 'µm⁻³', range: [0, peak] },
        snapshots.map(({ densities }) => densities[component]),
        time,
      ),
    ),
    curves('Atoms', { 'Component 1': 'atoms1', 'Component 2': 'atoms2' }),
    curves('Visibility', { Visibility: 'visibility' }),
  ];
}

function outputsOf(device: CaseDevice, { physics, type }: Setup, potential: Float64Array): Output[] {
  const [nx, ny, nz] = physics.grid;
  const length = 2 * physics.cells * physics.members;
  const fields = range(2).map((component): Output => ({
    name: `psi${component + 1}`,
    type,
    shape: [physics.members * nz, ny, nx, 2],
    isComplex: true,
    scan: (visit) =>
      device.scan('psi', (chunk, first) => {
        const [from, to] = [component, component + 1].map((edge) => Math.max(0, edge * length - first));
        visit(chunk.subarray(from, to));
      }),
  }));
  return [...fields, { name: 'potential', type: 'double', shape: [nz, ny, nx], scan: (visit) => visit(potential) }];
}

function stepNotes(physics: Physics, steps: number, { duration }: BecParams): string[] {
  const reached = steps * physics.h * physics.milliseconds;
  return Math.abs(reached - duration) > 1e-6 * duration ? [`Whole time steps end at ${formatNumber(reached)} ms.`] : [];
}

/** Prepares the cloud, applies the π/2 pulse and follows it for the duration. */
export function runExperiment(device: CaseDevice, setup: Setup, trap: Trap, params: BecParams): Simulated {
  const { physics } = setup;
  const simulation = new Simulation(device, setup);
  const potential = potentialOf(trap, physics.cells).values;
  const steps = Math.round((1000 * params.duration) / params.dt);
  const warnings: string[] = [];

  const amplitudes = thomasFermi(potential, physics, params.trap === 'harmonic');
  if (params.start === 'ground-state') {
    writeSingle(device, amplitudes);
    if (!simulation.relax())
      warnings.push('Imaginary time ended before the energy had settled, so the start is not the ground state.');
    readSingle(device, amplitudes);
  }
  writePulsed(device, amplitudes, physics, params.noise);
  const startEnergies = simulation.energies();

  // Vacuum noise adds half an atom to each cell, which is not there to be counted.
  const vacuumAtoms = params.noise === 'off' ? 0 : physics.cells / 2;
  if (Math.sqrt(vacuumAtoms / physics.members) > physics.atoms / 100) {
    warnings.push('Vacuum noise is large beside so few atoms. A larger ensemble averages it out.');
  }
  const plane = new Plane(physics);
  const stops = [...new Set(range(FRAMES + 1).map((frame) => Math.round((frame * steps) / FRAMES)))];
  const snapshots = stops.map((stop, at): Snapshot => {
    simulation.evolve(stop - (stops[at - 1] ?? 0));
    const moments = simulation.moments();
    const [atoms1, atoms2] = [moments.atoms1 - vacuumAtoms, moments.atoms2 - vacuumAtoms];
    return {
      milliseconds: (stop * params.dt) / 1000,
      atoms1,
      atoms2,
      visibility: (2 * Math.hypot(moments.overlapRe, moments.overlapIm)) / (atoms1 + atoms2),
      densities: plane.densities(device, vacuumAtoms / physics.cells / physics.cellVolume),
    };
  });

  const { atoms1, atoms2, visibility } = snapshots[snapshots.length - 1];
  const [initial, final] = [snapshots[0].atoms1 + snapshots[0].atoms2, atoms1 + atoms2].map(
    (atoms) => atoms + 2 * vacuumAtoms,
  );
  const energies = simulation.energies();
  const metrics = { atoms1, atoms2, visibility, energy: energies.total };
  const allowedGain = 1e-3 + 100 * steps * UNIT_ROUNDOFF[setup.type];
  if (!Object.values(metrics).every(Number.isFinite) || final > initial * (1 + allowedGain)) {
    throw new WrongResult(
      `The evolution went from ${formatNumber(initial)} atoms to ${formatNumber(final)}, with energy ${formatNumber(metrics.energy)}.`,
    );
  }
  if (steps > 0) {
    const peakDensity = largestSize((cell) => amplitudes[cell], amplitudes.length) ** 2;
    const start = { atoms: initial, energies: startEnergies };
    warnings.push(...stabilityWarnings(physics, peakDensity, start, { atoms: final, energies }));
  }
  return {
    metrics,
    notes: stepNotes(physics, steps, params),
    warnings,
    figures: figuresOf(snapshots, plane, potential),
    outputs: outputsOf(device, setup, potential),
  };
}
