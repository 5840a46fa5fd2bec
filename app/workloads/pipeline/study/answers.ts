import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import { judgeCases } from '../../../analysis/compare/matching.ts';
import {
  fastest,
  having,
  judgePairs,
  kindOf,
  predicateOf,
  tendencyOf,
  type Tendency,
} from '../../../analysis/findings/pairs.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import { formatDuration, formatSeconds } from '../../../model/format.ts';
import { formatRatio } from '../../../model/wording.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { Params } from '../../../model/workloads/workload.ts';
import { RECOMPILED_ITERATIONS } from '../info.ts';

/** As in the question. */
const MANY_ITERATIONS = 100_000;

export const ROUTE_NAMES: Record<string, string> = {
  global: 'a __global table',
  constant: 'the same buffer as __constant',
  copy: 'a copy on the device',
  host: 'a round trip through the host',
  recompile: 'recompiling',
};

const SYNC_NAMES: Record<string, string> = {
  finish: 'waiting on every iteration',
  flush: 'flushing on every iteration',
  batch: 'batches',
  graph: 'a CUDA graph',
};

export function timeForMany({ result }: TimedCase): string {
  const seconds = result.seconds.median * MANY_ITERATIONS;
  return seconds < 90 ? formatSeconds(seconds) : formatDuration(seconds);
}

/** The cases of the problem that the others are told against: uniform reads, where there are any, and most work. */
function mainProblem(cases: TimedCase[]): TimedCase[] {
  const key = ({ result: { params } }: TimedCase): number[] =>
    [params.pattern === 'uniform', params.iterations, params.items, params.reads, params.entries].map(Number);
  const [first] = cases.map(key).sort((a, b) => b.map((value, at) => value - a[at]).find(Boolean) ?? 0);
  return cases.filter((each) => key(each).join() === first.join());
}

function plainAnswer(cases: TimedCase[]): Answer[] {
  const best = fastest(cases);
  if (!best) return [];
  const { route, sync, pattern, iterations } = best.result.params;
  const ran = route === 'recompile' ? RECOMPILED_ITERATIONS : Number(iterations);
  const scaling = ran === MANY_ITERATIONS ? '' : `, scaled from ${ran.toLocaleString('en-US')}`;
  const way = [ROUTE_NAMES[route], SYNC_NAMES[sync]].filter(Boolean).join(' and ');
  const text = `100,000 iterations of ${pattern} reads take ${flagged(timeForMany(best), best.result)} at best (${formatSeconds(best.result.seconds.median)} each${scaling}), with ${way}.`;
  const detours = ['host', 'recompile'].flatMap((detour): Answer[] => {
    const other = fastest(having(cases, { route: detour }));
    if (!other || other === best) return [];
    const { verdict, speedup } = judgeCases(best, other, null, cases.length);
    if (verdict !== 'slower')
      return [{ kind: 'unclear', text: `${ROUTE_NAMES[detour]} is not measurably slower than that.` }];
    const basis = detour === 'recompile' ? `, judged from ${RECOMPILED_ITERATIONS}` : '';
    return [
      {
        kind: 'effect',
        text: `${ROUTE_NAMES[detour]} takes ${flagged(`${formatRatio(1 / speedup)} as long`, best.result, other.result)}: ${timeForMany(other)} for 100,000 iterations${basis}.`,
      },
    ];
  });
  return [{ kind: 'best', text }, ...detours];
}

type Clause = [subject: string, baseline: Params, candidate: Params];

/** One sentence of those clauses whose cases were run. Each compares pairs that differ only on the `free` axes. */
function sentence(opening: string, cases: TimedCase[], free: string[], clauses: Clause[]): Answer[] {
  const told = clauses.flatMap(([subject, baseline, candidate]): (Tendency & { text: string })[] => {
    const judgements = judgePairs(having(cases, baseline), having(cases, candidate), free);
    if (judgements.length === 0) return [];
    const tendency = tendencyOf(judgements);
    return [{ ...tendency, text: `${subject} ${predicateOf(tendency)}` }];
  });
  return told.length > 0
    ? [{ kind: kindOf(told), text: `${opening}, ${told.map(({ text }) => text).join('; ')}.` }]
    : [];
}

function waitingAnswer(main: TimedCase[]): Answer[] {
  return sentence(
    'against waiting (clFinish) on every iteration',
    main,
    ['sync', 'batch'],
    [
      ['flushing (clFlush)', { sync: 'finish' }, { sync: 'flush' }],
      ['waiting once a batch', { sync: 'finish' }, { sync: 'batch' }],
      [SYNC_NAMES.graph, { sync: 'finish' }, { sync: 'graph' }],
    ],
  );
}

/** The best way, and what waiting costs. */
export function pipelineGist(cases: TimedCase[]): Answer[] {
  const main = mainProblem(cases);
  return [...plainAnswer(main).slice(0, 1), ...waitingAnswer(main)];
}

export function pipelineAnswers(cases: TimedCase[]): Answer[] {
  const main = mainProblem(cases);
  // Waiting on every iteration hides what the kernels cost.
  const unhurried = cases.filter(({ result }) => result.params.sync !== 'finish');
  const streamed = unhurried.some(({ result }) => result.params.sync) ? unhurried : cases;
  return [
    ...plainAnswer(main),
    ...sentence(
      'against a __global table',
      streamed,
      ['route'],
      ['uniform', 'scattered'].map((pattern) => [
        `__constant with ${pattern} reads`,
        { route: 'global', pattern },
        { route: 'constant', pattern },
      ]),
    ),
    ...sentence(
      'against the same buffer as __constant',
      streamed,
      ['route'],
      [[ROUTE_NAMES.copy, { route: 'constant' }, { route: 'copy' }]],
    ),
    ...waitingAnswer(main),
  ];
}
