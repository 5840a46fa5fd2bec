import type { TimedCase } from '../../../analysis/compare/matching.ts';
import { judgePair } from '../../../analysis/compare/pairs.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import { formatAxisValue, plural } from '../../../model/format.ts';
import { listOf } from '../../../model/wording.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import { contrast, joined } from '../../../present/answers/contrast.ts';
import { roughly, roughMetric } from '../../../present/answers/words.ts';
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
  const [{ kind, text }] = contrast(`the device with ${wayOf(last.winner)}`, 'one host core', [last]);
  const reason = `at ${elements(last.n)}, copies included, ${text}`;
  const answer = (headline: string, value: string, detail: string): Answer[] => [
    {
      kind: kind === 'unclear' ? kind : 'best',
      text: `${headline}: ${reason}`,
      lead: { headline: `${headline}.`, reason },
      figures: [{ label: 'Offloading a vector add', value, detail: flagged(detail, last) }],
    },
  ];
  if (first) {
    // Sizes may be far apart, so the first that wins is only a bound.
    const lost = contrasts.findLast(({ verdict }) => verdict === 'slower');
    const pays = lost
      ? `starts to pay somewhere between ${formatAxisValue(lost.n)} and ${elements(first.n)}`
      : `pays ${first === contrasts[0] ? 'already at' : 'from'} ${elements(first.n)}`;
    return answer(
      flagged(`it ${pays}`, first),
      `Pays at ${formatAxisValue(first.n)}`,
      `elements${lost ? `, but not at ${formatAxisValue(lost.n)}` : ''}`,
    );
  }
  const wins = contrasts.filter(({ verdict }) => verdict === 'faster').map(({ n }) => formatAxisValue(n));
  if (wins.length > 0) return answer(`it pays only at ${listOf(wins)} elements`, 'It depends', 'on the size');
  const reach = `up to ${elements(last.n)}`;
  return contrasts.some(({ verdict }) => verdict === 'inconclusive')
    ? answer('it does not clearly pay at any size tried', 'No clear gain', reach)
    : answer('for one vector add, it does not pay at any size tried', 'Never pays', reach);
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
  const [upload, kernel, download] = largest.shares;
  const transfers = upload + download < 99.5 ? `${roughly(upload + download)} %` : 'nearly all';
  const shares = `transfers take ${transfers} of the time and the kernel ${flagged(`${roughly(kernel)} %`, largest.trip.result)}`;
  const answers: Answer[] = [
    { kind: 'effect', text: `with ${wayOf(largest.trip)} at ${elements(largest.n)}, ${shares}.` },
  ];
  if (smallest === largest || !smallest.host) return answers;
  const [trip, loop] = [smallest.trip, smallest.host].map((each) => flagged(roughMetric(secondsOf(each)), each.result));
  const text = `at ${elements(smallest.n)} the round trip takes ${trip}, and the host's loop ${loop}.`;
  return [...answers, { kind: 'effect', text, isAside: true }];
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
    const subject = method === 'overlapped' ? 'overlapping' : wayOf(candidate);
    return contrast(subject, wayOf(baseline), [judgePair(baseline, candidate)]);
  });
  const rates = (['pageable', 'pinned'] as const).flatMap((method) => {
    const rate = largest[method]?.result.metrics[LINK_RATES.upload.id];
    return rate ? flagged(`${roughly(rate)} GB/s from ${method} memory`, largest[method]?.result) : [];
  });
  const link: Answer = { kind: 'effect', text: `uploads reach ${listOf(rates)}.` };
  const ways = joined(contrasts).map(({ kind, text }) => ({ kind, text: `at ${elements(largest.n)}, ${text}` }));
  return rates.length > 0 ? [...ways, link] : ways;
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
        text: `${where}, it is unclear whether reusing resident data helps: the kernel alone and the host's loop are too close to call.`,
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
  return [{ kind: 'effect', text: `${where}, the device wins if the data stays on it for ${served}.` }];
}

export function offloadAnswers(cases: TimedCase[]): Answer[] {
  const sizes = sizesOf(cases);
  return [...breakEven(sizes), ...whereTimeGoes(sizes), ...reuse(sizes), ...remedies(sizes[sizes.length - 1])];
}
