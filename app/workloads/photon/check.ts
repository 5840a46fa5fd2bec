import { UNIT_ROUNDOFF } from '../elements.ts';
import { WrongResult } from '../workload.ts';
import type { Setup } from './program.ts';
import { leeway, type Observed } from './reference.ts';
import { indexOf, labelsOf } from './scene.ts';
import type { Sums } from './sums.ts';

/** What correct programs differ by, besides noise. */
const BETWEEN_PROGRAMS = 3e-4;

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
  // The host may never have seen a rare fate, which can still take a photon's whole weight.
  const largest = FRACTIONS.some((fraction) => fraction === id) ? 1 : spread.largest;
  const tolerance = leeway({ ...spread, largest }, reference, photons) + BETWEEN_PROGRAMS * spread.mean;
  requireNear(what, actual, "the host's float64 simulation's", spread.mean, tolerance);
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
}

/** Throws `WrongResult`, or gives the metrics. */
export function checkSums({ ended, fractions, tracks }: Sums, setup: Setup, photons: number): Record<string, number> {
  const { scene, reference } = setup;
  if (ended !== photons) throw new WrongResult(`${ended} photons ended, and ${photons} were asked for.`);
  const total = Object.values(fractions).reduce((sum, fraction) => sum + fraction);
  requireNear('The weight accounted for', total, 'the weight launched', 1, roundingOf(setup));

  const errors = FRACTIONS.flatMap((id) => {
    const published = scene.published[id];
    if (!published) return [];
    const tolerance = (4 * published.deviation) / Math.sqrt(photons) + BETWEEN_PROGRAMS;
    requireNear(`The fraction ${id}`, fractions[id], 'the published value', published.mean, tolerance);
    return Math.abs(fractions[id] - published.mean);
  });
  for (const id of FRACTIONS) requireNearHost(`The fraction ${id}`, fractions[id], id, setup, photons);
  if (tracks) checkGrid(tracks, fractions.absorbed, setup, photons);
  return {
    ...Object.fromEntries(FRACTIONS.map((id) => [id, fractions[id]])),
    ...(errors.length > 0 && { referenceError: Math.max(...errors) }),
    standardError: Math.max(...FRACTIONS.map((id) => reference[id].deviation)) / Math.sqrt(photons),
  };
}
