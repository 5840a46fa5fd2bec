import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import { judgePair, kindOf, predicateOf, tendencyOf } from '../../../analysis/findings/pairs.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import { formatAxisValue, formatNumber, formatSeconds, plural } from '../../../model/format.ts';
import { formatRatio, listOf } from '../../../model/wording.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import { LINK_RATES, type Method } from '../stages.ts';
import {
  againstHost,
  breakEvenOf,
  isZeroCopy,
  kernelsToWin,
  ROUND_TRIPS,
  secondsOf,
  sharesOf,
  sizesOf,
  type Size,
} from './readings.ts';

const WAYS: Partial<Record<string, string>> = {
  pageable: 'pageable memory',
  pinned: 'pinned memory',
  mapped: 'a map',
  overlapped: 'overlapped chunks',
};

function wayOf({ result }: TimedCase): string {
  return isZeroCopy(result) ? 'a zero-copy map' : (WAYS[result.params.method] ?? '');
}

const elements = (n: number): string => `${formatAxisValue(n)} element${n === 1 ? '' : 's'}`;

function breakEven(sizes: Size[]): Answer[] {
  const contrasts = againstHost(sizes, ROUND_TRIPS);
  const [last, first] = [contrasts.at(-1), breakEvenOf(contrasts)];
  if (!last) return [];
  const way = wayOf(last.winner);
  if (first) {
    const from = first === contrasts[0] ? `already at ${elements(first.n)}` : `from ${elements(first.n)} on`;
    // Sizes may be far apart, so the first that wins is only a bound.
    const lost = contrasts.findLast(({ verdict }) => verdict === 'slower');
    const gap = lost ? ` It breaks even between ${formatAxisValue(lost.n)} and ${formatAxisValue(first.n)}.` : '';
    const text = `the device beats one host core ${flagged(from, first)}, transfers included.${gap} At ${formatAxisValue(last.n)} it is ${flagged(`${formatRatio(last.speedup)} as fast`, last)}, with ${way}.`;
    return [{ kind: 'best', text }];
  }
  const wins = contrasts.filter(({ verdict }) => verdict === 'faster').map(({ n }) => formatAxisValue(n));
  if (wins.length > 0) {
    const text = `the device beats one host core at ${listOf(wins)} elements, transfers included, but not at ${formatAxisValue(last.n)}.`;
    return [{ kind: 'best', text }];
  }
  if (last.verdict === 'inconclusive') {
    return [
      {
        kind: 'unclear',
        text: `no break-even size is clear: at ${elements(last.n)} the device, with ${way}, cannot be told from one host core.`,
      },
    ];
  }
  const standing =
    last.verdict === 'same'
      ? 'only equals one host core'
      : `takes ${formatRatio(1 / last.speedup)} as long as one host core`;
  return [
    {
      kind: 'best',
      text: `there is no break-even size up to ${elements(last.n)}. There the device, at its best with ${way}, ${flagged(standing, last)}.`,
    },
  ];
}

/** The plainest port, at the smallest size and the largest. */
function whereTimeGoes(sizes: Size[]): Answer[] {
  const method = ROUND_TRIPS.find((each) => sizes.some((size) => size[each])) ?? 'pageable';
  const readings = sizes.flatMap(({ n, host, [method]: trip }) => {
    const shares = trip && sharesOf(trip);
    return shares ? { n, host, trip, shares } : [];
  });
  const [smallest, largest] = [readings[0], readings.at(-1)];
  if (!largest) return [];
  const percent = (share: number): string => `${share < 9.5 || share > 99 ? share.toFixed(1) : Math.round(share)} %`;
  const [upload, kernel, download] = largest.shares;
  const sentences = [
    `with ${wayOf(largest.trip)} at ${elements(largest.n)}, transfers take ${percent(upload + download)} of the time and the kernel ${flagged(percent(kernel), largest.trip.result)}.`,
  ];
  if (smallest !== largest && smallest.host) {
    const [trip, loop] = [smallest.trip, smallest.host].map((each) =>
      flagged(formatSeconds(secondsOf(each)), each.result),
    );
    sentences.push(`At ${formatAxisValue(smallest.n)} the round trip takes ${trip}, and the host's loop ${loop}.`);
  }
  return [{ kind: 'effect', text: sentences.join(' ') }];
}

function remedies(largest: Size): Answer[] {
  const PAIRS: [Method, Method][] = [
    ['pinned', 'pageable'],
    ['mapped', 'pinned'],
    ['overlapped', 'pinned'],
  ];
  const contrasts = PAIRS.flatMap(([method, against]) => {
    const [candidate, baseline] = [largest[method], largest[against]];
    if (!candidate || !baseline) return [];
    const tendency = tendencyOf([judgePair(baseline, candidate)]);
    const subject = method === 'overlapped' ? 'overlapping' : wayOf(candidate);
    const predicate =
      tendency.verdict === 'inconclusive'
        ? `cannot be told from ${wayOf(baseline)}`
        : predicateOf(tendency, ` as ${wayOf(baseline)}`);
    return { ...tendency, text: `${subject} ${predicate}` };
  });
  if (contrasts.length === 0) return [];
  const rates = (['pageable', 'pinned'] as const).flatMap((method) => {
    const rate = largest[method]?.result.metrics[LINK_RATES.upload.id];
    return rate ? flagged(`${formatNumber(rate)} GB/s from ${method} memory`, largest[method]?.result) : [];
  });
  const link = rates.length > 0 ? ` Uploads reach ${listOf(rates)}.` : '';
  return [
    {
      kind: kindOf(contrasts),
      text: `at ${elements(largest.n)}, ${contrasts.map(({ text }) => text).join('; ')}.${link}`,
    },
  ];
}

/** At the largest size where one kernel is not enough, if there is such a size. */
function reuse(sizes: Size[]): Answer[] {
  const countsAt = (size: Size) =>
    (['pageable', 'pinned'] as const).flatMap((method) => {
      const count = size[method] && kernelsToWin(size, size[method]);
      return count ? { method, count } : [];
    });
  const size =
    sizes.findLast((each) => countsAt(each).some(({ count }) => Number(count) > 1)) ?? sizes[sizes.length - 1];
  const counts = countsAt(size);
  if (counts.length === 0) return [];
  const where = `at ${elements(size.n)}`;
  if (counts[0].count === 'never') {
    return [
      {
        kind: 'no-effect',
        text: `${where}, no reuse of resident data helps: the kernel alone is no faster than the host's loop.`,
      },
    ];
  }
  if (counts[0].count === 'unclear') {
    return [
      {
        kind: 'unclear',
        text: `${where}, it is unclear whether reusing resident data helps: the kernel alone cannot be told from the host's loop.`,
      },
    ];
  }
  const needs = [...Map.groupBy(counts, ({ count }) => Number(count))].map(
    ([count, alike]) =>
      `${plural(count, 'kernel')} with ${listOf(
        alike.map(({ method }) => method),
        'or',
      )} memory`,
  );
  const used = [size.host, size.resident, ...counts.map(({ method }) => size[method])].map((each) => each?.result);
  const served = flagged(listOf(needs, 'or'), ...used);
  return [{ kind: 'effect', text: `${where}, the device wins once each upload and download serves ${served}.` }];
}

/** Whether the device is slower, and why. */
export function offloadGist(cases: TimedCase[]): Answer[] {
  const sizes = sizesOf(cases);
  return [...breakEven(sizes), ...whereTimeGoes(sizes)];
}

export function offloadAnswers(cases: TimedCase[]): Answer[] {
  const sizes = sizesOf(cases);
  return [...offloadGist(cases), ...reuse(sizes), ...remedies(sizes[sizes.length - 1])];
}
