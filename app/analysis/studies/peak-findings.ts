import { ARITHMETIC_TESTS, type PeakTest } from '../../model/ceilings.ts';
import type { Finding } from '../../model/comparison.ts';
import type { Device } from '../../model/device.ts';
import { formatBytes, formatNumber } from '../../model/format.ts';
import type { TimedResult } from '../../model/result.ts';
import { judge } from '../verdict.ts';
import { formatRatio, listOf } from '../wording.ts';
import { rateOf, readingOf, type Rankings } from './peak-readings.ts';

type Statement = Pick<Finding, 'kind' | 'text'>;

/** Tests do different amounts of work, so their times are judged for each unit of it. */
function compareRates(base: TimedResult, other: TimedResult, device: Device, pickedFrom?: number) {
  const sideOf = (result: TimedResult) => {
    const { median, rounds } = result.seconds;
    const work = rateOf(result) * median;
    return { seconds: { median: median / work, rounds: rounds.map((round) => round / work) }, deviceKind: device.kind };
  };
  return judge(sideOf(base), sideOf(other), { sameRun: true, pickedFrom });
}

function memoryOf({ global = [], triad = [] }: Rankings): TimedResult | undefined {
  return [...global, ...triad].sort((a, b) => rateOf(b) - rateOf(a)).at(0);
}

function headline(rankings: Rankings): Statement[] {
  const [fp32, fp64, memory] = [rankings.fp32?.[0], rankings.fp64?.[0], memoryOf(rankings)];
  const limits = [
    ...(fp32 ? [`${readingOf(fp32)} in fp32`] : []),
    ...(fp64 ? [`${readingOf(fp64)} in fp64`] : []),
    ...(memory ? [`${readingOf(memory)} from memory`] : []),
  ];
  if (limits.length === 0) return [];
  const ridge =
    fp32 && memory
      ? ` Under ${formatNumber(rateOf(fp32) / rateOf(memory))} FLOP per byte, memory binds an fp32 kernel.`
      : '';
  return [{ kind: 'best', text: `the limit is ${listOf(limits)}.${ridge}` }];
}

/** The best of each of these tests against a base. */
function against(
  base: TimedResult | undefined,
  baseName: string,
  tests: PeakTest[],
  rankings: Rankings,
  device: Device,
): Statement[] {
  const judged = tests.flatMap((test) => {
    const best = rankings[test]?.[0];
    return base && best ? { test, ...compareRates(base, best, device) } : [];
  });
  if (judged.length === 0) return [];
  const phrases = judged.map(({ test, verdict, speedup }) => {
    if (verdict === 'same') return `${test} is as fast`;
    return verdict === 'inconclusive' ? `${test} cannot be told from it` : `${test} gives ${formatRatio(speedup)}`;
  });
  const verdicts = new Set(judged.map(({ verdict }) => verdict));
  const kind =
    verdicts.has('faster') || verdicts.has('slower')
      ? 'effect'
      : verdicts.has('inconclusive')
        ? 'unclear'
        : 'no-effect';
  return [{ kind, text: `against ${baseName}, ${listOf(phrases)}.` }];
}

function widths(rankings: Rankings, device: Device): Statement[] {
  const judged = ([...ARITHMETIC_TESTS, 'global', 'cache', 'local'] as const).flatMap((test) => {
    const results = rankings[test] ?? [];
    const scalar = results.find(({ params }) => params.width === 1);
    const vector = results.find(({ params }) => params.width !== 1);
    return scalar && vector
      ? { test, width: vector.params.width, ...compareRates(scalar, vector, device, results.length) }
      : [];
  });
  const gains = judged.filter(({ verdict }) => verdict === 'faster');
  const level = judged.filter(({ verdict }) => verdict === 'same' || verdict === 'slower');
  const unclear = judged.filter(({ verdict }) => verdict === 'inconclusive');
  const names = (some: typeof judged): string => listOf(some.map(({ test }) => test));
  const gainList = listOf(
    gains.map(({ test, speedup, width }) => `${test} (${formatRatio(speedup)} at width ${width})`),
  );
  const statements: (Statement | false)[] = [
    gains.length > 0 && { kind: 'effect', text: `vectors beat scalars in ${gainList}.` },
    level.length > 0 && { kind: 'no-effect', text: `scalars reach the ceiling in ${names(level)}.` },
    unclear.length > 0 && { kind: 'unclear', text: `whether vectors help in ${names(unclear)} is too close to call.` },
  ];
  return statements.filter((statement) => statement !== false);
}

function launches(rankings: Rankings): Statement[] {
  const [waited, queued, memory] = [rankings.launch?.[0], rankings.enqueue?.[0], memoryOf(rankings)];
  const costs = [
    ...(waited ? [`${readingOf(waited)} if the host waits for it`] : []),
    ...(queued ? [`${readingOf(queued)} as one of many in a row`] : []),
  ];
  if (costs.length === 0) return [];
  const lost =
    waited && memory
      ? ` In ${readingOf(waited)}, memory could move ${formatBytes(rateOf(memory) * 1e9 * waited.seconds.median)}.`
      : '';
  return [{ kind: 'effect', text: `a launch costs ${listOf(costs)}.${lost}` }];
}

/** Each begins in lower case, to follow the device's name. */
export function peakStatements(rankings: Rankings, device: Device): Statement[] {
  return [
    ...headline(rankings),
    ...against(rankings.fp32?.[0], 'fp32', ['fp64', 'fp16', 'int32'], rankings, device),
    ...against(rankings.global?.[0], 'reads from memory', ['triad', 'cache', 'local', 'image'], rankings, device),
    ...widths(rankings, device),
    ...launches(rankings),
  ];
}
