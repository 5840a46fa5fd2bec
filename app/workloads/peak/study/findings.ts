import { judgePair } from '../../../analysis/findings/pairs.ts';
import { flagged, type Warned } from '../../../analysis/findings/warnings.ts';
import { formatBytes, formatNumber } from '../../../model/format.ts';
import type { Judgement } from '../../../model/results/comparison.ts';
import type { TimedResult } from '../../../model/results/result.ts';
import type { Run } from '../../../model/results/run.ts';
import { formatRatio, listOf } from '../../../model/wording.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import { ARITHMETIC_TESTS, type PeakTest } from '../tests.ts';
import { rateOf, readingOf, type Rankings } from './readings.ts';

/** Every test's time is for 10^9 operations or bytes, so unlike tests compare too. */
function compareRates(base: TimedResult, other: TimedResult, run: Run, pickedFrom?: number): Judgement & Warned {
  return judgePair({ run, result: base }, { run, result: other }, pickedFrom);
}

const quoted = (result: TimedResult): string => flagged(readingOf(result), result);

function memoryOf({ global = [], triad = [] }: Rankings): TimedResult | undefined {
  return [...global, ...triad].sort((a, b) => rateOf(b) - rateOf(a)).at(0);
}

function headline(rankings: Rankings): Answer[] {
  const [fp32, fp64, memory] = [rankings.fp32?.[0], rankings.fp64?.[0], memoryOf(rankings)];
  const limits = [
    ...(fp32 ? [`${quoted(fp32)} in fp32`] : []),
    ...(fp64 ? [`${quoted(fp64)} in fp64`] : []),
    ...(memory ? [`${quoted(memory)} from memory`] : []),
  ];
  if (limits.length === 0) return [];
  const ridge =
    fp32 && memory
      ? ` An fp32 kernel waits for memory unless it does ${formatNumber(rateOf(fp32) / rateOf(memory))} operations for each byte.`
      : '';
  return [{ kind: 'best', text: `the limit is ${listOf(limits)}.${ridge}` }];
}

const NAMES: Partial<Record<PeakTest, string>> = {
  triad: 'a triad (two reads and a write)',
  cache: 'the cache',
  local: 'local memory',
  image: 'an image',
};

const nameOf = (test: PeakTest): string => NAMES[test] ?? test;

/** The best of each of these tests against a base. */
function against(
  base: TimedResult | undefined,
  baseName: string,
  tests: PeakTest[],
  rankings: Rankings,
  run: Run,
): Answer[] {
  const judged = tests.flatMap((test) => {
    const best = rankings[test]?.[0];
    return base && best ? { test, ...compareRates(base, best, run) } : [];
  });
  const clear = judged.filter(({ verdict }) => verdict !== 'inconclusive');
  const unclear = judged.filter((each) => !clear.includes(each)).map(({ test }) => nameOf(test));
  const phrases = clear.map((each) =>
    flagged(`${nameOf(each.test)} is ${each.verdict === 'same' ? '' : `${formatRatio(each.speedup)} `}as fast`, each),
  );
  const kind = clear.some(({ verdict }) => verdict !== 'same') ? 'effect' : 'no-effect';
  const statements: (Answer | false)[] = [
    clear.length > 0 && { kind, text: `against ${baseName}, ${listOf(phrases)}.` },
    unclear.length > 0 && {
      kind: 'unclear',
      text: `this run is too noisy to tell ${listOf(unclear, 'or')} from ${baseName}.`,
    },
  ];
  return statements.filter((statement) => statement !== false);
}

function widths(rankings: Rankings, run: Run): Answer[] {
  const judged = ([...ARITHMETIC_TESTS, 'global', 'cache', 'local'] as const).flatMap((test) => {
    const results = rankings[test] ?? [];
    const scalar = results.find(({ params }) => params.width === 1);
    const vector = results.find(({ params }) => params.width !== 1);
    return scalar && vector
      ? { test, width: vector.params.width, ...compareRates(scalar, vector, run, results.length) }
      : [];
  });
  const gains = judged.filter(({ verdict }) => verdict === 'faster');
  const level = judged.filter(({ verdict }) => verdict === 'same' || verdict === 'slower');
  const unclear = judged.filter(({ verdict }) => verdict === 'inconclusive');
  const names = (some: typeof judged): string => listOf(some.map(({ test }) => test));
  const gainList = listOf(
    gains.map((gain) => flagged(`${gain.test} (${formatRatio(gain.speedup)} at width ${gain.width})`, gain)),
  );
  const statements: (Answer | false)[] = [
    gains.length > 0 && { kind: 'effect', text: `vectors beat scalars in ${gainList}.` },
    level.length > 0 && { kind: 'no-effect', text: `scalars reach the ceiling in ${names(level)}.` },
    unclear.length > 0 && { kind: 'unclear', text: `whether vectors help in ${names(unclear)} is too close to call.` },
  ];
  return statements.filter((statement) => statement !== false);
}

function launches(rankings: Rankings): Answer[] {
  const [waited, queued, memory] = [rankings.launch?.[0], rankings.enqueue?.[0], memoryOf(rankings)];
  const costs = [
    ...(waited ? [`${quoted(waited)} if the host waits for it`] : []),
    ...(queued ? [`${quoted(queued)} as one of many in a row`] : []),
  ];
  if (costs.length === 0) return [];
  const lost =
    waited && memory
      ? ` In ${quoted(waited)}, memory could move ${formatBytes(rateOf(memory) * 1e9 * waited.seconds.median)}.`
      : '';
  return [{ kind: 'effect', text: `a launch costs ${listOf(costs)}.${lost}` }];
}

/** Each begins in lower case, to follow the device's name. */
export function peakStatements(rankings: Rankings, run: Run): Answer[] {
  return [
    ...headline(rankings),
    ...against(rankings.fp32?.[0], 'fp32', ['fp64', 'fp16', 'int32'], rankings, run),
    ...against(rankings.global?.[0], 'reading global memory', ['triad', 'cache', 'local', 'image'], rankings, run),
    ...widths(rankings, run),
    ...launches(rankings),
  ];
}
