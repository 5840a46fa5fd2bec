import { UNIT_ROUNDOFF } from '../../arrays/elements.ts';
import { WrongResult } from '../../model/errors.ts';
import { sum } from '../../model/lists.ts';
import type { Setup } from './program.ts';
import { leeway, type Observed } from './reference.ts';
import { indexOf, labelsOf, offBeam } from './scene.ts';
import type { Sums } from './sums.ts';

/** How far two correct programs may differ, apart from statistical noise. */
const BETWEEN_PROGRAMS = 3e-4;

/** Standard errors allowed in the extra steps and three sideways moments. Chance exceeds it twice in a million. */
const WIDE_ERRORS = 5;

/** Rounding decides the side of a beam that runs along voxel edges, and the step in which a faint photon ends. */
const ROUNDED_STEPS = 2;

const HOST = "the host's float64 simulation's";

const FRACTIONS = ['absorbed', 'reflected', 'transmitted'] as const;

const digits = (value: number): string => String(Number(value.toPrecision(6)));

function requireNear(what: string, actual: number, whose: string, expected: number, tolerance: number): void {
  if (Math.abs(actual - expected) <= tolerance) return;
  throw new WrongResult(
    `${what} is ${digits(actual)}, and ${whose} is ${digits(expected)}; they may differ by ${tolerance.toExponential(1)}.`,
  );
}

/** Each step may round a photon's float weight once. */
function roundingOf({ reference }: Setup): number {
  return UNIT_ROUNDOFF.float * (16 + reference.steps.mean);
}

function requireNearHost(what: string, actual: number, id: Observed, { reference }: Setup, photons: number): void {
  const spread = reference[id];
  // The host's sample may have missed a rare outcome, which can still take a photon's whole weight.
  const largest = FRACTIONS.some((fraction) => fraction === id) ? 1 : spread.largest;
  const tolerance = leeway({ ...spread, largest }, reference, photons) + BETWEEN_PROGRAMS * spread.mean;
  requireNear(what, actual, HOST, spread.mean, tolerance);
}

/** The sphere hardly shows in the fractions, but a path through it takes over three times the steps. */
function checkSphere(extra: number, { scene, reference }: Setup, photons: number): void {
  const { mean } = reference.extraSteps;
  const noise = leeway({ ...reference.extraSteps, largest: scene.life }, reference, photons, WIDE_ERRORS);
  requireNear(
    "The mean photon's number of extra steps",
    extra,
    HOST,
    mean,
    noise + BETWEEN_PROGRAMS * mean + ROUNDED_STEPS,
  );
}

function checkSideways(tracks: Float64Array, { scene, reference }: Setup, photons: number): void {
  const [nx, ny] = scene.extent;
  // The most that any photon can add, since the host may never have seen one that strays far.
  const longest = Math.max(
    ...scene.media.slice(1).map(({ mua, n }) => Math.min(1 / mua, scene.gate / n, Math.sqrt(3) * scene.life)),
  );
  const moments: [Observed, string, (x: number, y: number) => number][] = [
    ['alongX', 'moment along x', (x) => x],
    ['alongY', 'moment along y', (_, y) => y],
    ['radial', 'radial second moment', (x, y) => x * x + y * y],
  ];
  const columns = new Float64Array(nx * ny);
  tracks.forEach((track, at) => (columns[at % columns.length] += track));
  for (const [id, name, weightAt] of moments) {
    const weights = columns.map((_, at) =>
      weightAt(offBeam(scene, 0, at % nx), offBeam(scene, 1, Math.floor(at / nx))),
    );
    const moment = columns.reduce((sum, track, at) => sum + track * weights[at], 0);
    const largest = longest * Math.max(...weights.map(Math.abs));
    const { mean } = reference[id];
    const noise = leeway({ ...reference[id], largest }, reference, photons, WIDE_ERRORS);
    requireNear(`The fluence grid's ${name}`, moment, HOST, mean, noise + BETWEEN_PROGRAMS * Math.abs(mean));
  }
}

function checkGrid(tracks: Float64Array, absorbed: number, setup: Setup, photons: number): void {
  const { scene } = setup;
  const labels = labelsOf(scene);
  const layer = scene.extent[0] * scene.extent[1];
  let [inGrid, outside, deep] = [0, 0, 0];
  tracks.forEach((track, at) => {
    inGrid += track * scene.media[labels[at]].mua;
    deep += track * Math.floor(at / layer);
    if (labels[at] === 0) outside += track;
  });
  if (outside > 0) throw new WrongResult('The fluence grid has light outside the volume.');
  requireNear('The weight absorbed in the fluence grid', inGrid, "the photons' own count", absorbed, roundingOf(setup));
  requireNearHost("The track in the source's voxel", tracks[indexOf(scene, scene.source)], 'atSource', setup, photons);
  requireNearHost("The fluence grid's moment of depth", deep, 'deep', setup, photons);
  checkSideways(tracks, setup, photons);
}

/** Throws `WrongResult`, or gives the metrics. */
export function checkSums(
  { ended, extraSteps, fractions, tracks }: Sums,
  setup: Setup,
  photons: number,
): Record<string, number> {
  const { scene, reference } = setup;
  if (ended !== photons) throw new WrongResult(`${ended} photons ended, and ${photons} were asked for.`);
  const total = sum(Object.values(fractions));
  requireNear('The weight accounted for', total, 'the weight launched', 1, roundingOf(setup));

  const errors = FRACTIONS.flatMap((id) => {
    const published = scene.published[id];
    if (!published) return [];
    const tolerance = (4 * published.deviation) / Math.sqrt(photons) + BETWEEN_PROGRAMS;
    requireNear(`The fraction ${id}`, fractions[id], 'the published value', published.mean, tolerance);
    return Math.abs(fractions[id] - published.mean);
  });
  for (const id of FRACTIONS) requireNearHost(`The fraction ${id}`, fractions[id], id, setup, photons);
  if (scene.usualSteps > 0) checkSphere(extraSteps, setup, photons);
  if (tracks) checkGrid(tracks, fractions.absorbed, setup, photons);
  return {
    ...Object.fromEntries(FRACTIONS.map((id) => [id, fractions[id]])),
    ...(errors.length > 0 && { referenceError: Math.max(...errors) }),
    standardError: Math.max(...FRACTIONS.map((id) => reference[id].deviation)) / Math.sqrt(photons),
  };
}
