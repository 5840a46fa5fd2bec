// How long a run will take, if none of its kernels has been built before.
import { sum } from '../../model/lists.ts';
import { clamp } from '../../model/numbers.ts';
import { MAX_SAMPLES_PER_ROUND, VERIFIED_PER_ROUND, VERIFYING_ROUNDS } from '../../engine/protocol.ts';
import type { Estimate } from '../../plan/workload.ts';
import { MAX_THREADS } from '../../system/threads.ts';
import { buildersFor, coresOf } from './build-costs.ts';
import type { PlannedCase } from './planning.ts';
import type { Policy } from './policy.ts';
import { problemKey } from './problems.ts';
import { keyOf, sourceOf } from './sources.ts';

const START_SECONDS = { cpu: 0.9, card: 1.9 };
const USUAL_BUILD_SECONDS = { cpu: 0.22, card: 0.13 };
/** What a round costs whatever it samples, and each launch with what goes before it. */
const [ROUND_SECONDS, LAUNCH_SECONDS] = [0.004, 20e-6];
/** The first launch, those from other starts, a trial, and those for the timeline. */
const FIRST_LAUNCHES = { trusted: 6, untrusted: 12 };
/** Below this a CPU's times settle at once, and above it seldom within the budget. */
const SETTLING_BELOW_SECONDS = 10e-6;
const CASES_PREPARED = 32;

const kindOf = ({ target }: PlannedCase): 'cpu' | 'card' => (target.device.kind === 'cpu' ? 'cpu' : 'card');

const estimateOf = ({ workload, params, target }: PlannedCase): Estimate => workload.estimate(params, target.device);

/** Memory limits the host's threads, so each further one adds less. */
const hostSpeedOf = ({ target }: PlannedCase): number => Math.min(coresOf(target), MAX_THREADS) ** 0.6;

export function roundSecondsOf(planned: PlannedCase, { roundSeconds }: Policy): number {
  // A user's outputs are put back and verified each time, which takes about as long as a launch again.
  const isUntrusted = planned.workload.snapshot !== undefined;
  const launch = (isUntrusted ? 2 : 1) * estimateOf(planned).sample + LAUNCH_SECONDS;
  const sampling = clamp(roundSeconds, launch, MAX_SAMPLES_PER_ROUND * launch);
  const verifying = Math.min(VERIFIED_PER_ROUND * launch - sampling, VERIFYING_ROUNDS.untrusted * roundSeconds);
  return ROUND_SECONDS + sampling + Math.min(launch, roundSeconds) + (isUntrusted ? Math.max(0, verifying) : 0);
}

/** Without its build and its rounds. */
export function checkSecondsOf(planned: PlannedCase): number {
  const { sample, data, once = 0 } = estimateOf(planned);
  return (
    data / hostSpeedOf(planned) + once + sample * FIRST_LAUNCHES[planned.workload.snapshot ? 'untrusted' : 'trusted']
  );
}

/** For `count` programs like this case's. */
export function buildSecondsOf(planned: PlannedCase, count: number): number {
  const each = estimateOf(planned).build ?? 1;
  const seconds = each * USUAL_BUILD_SECONDS[kindOf(planned)];
  // A CPU's runtime makes about half of a build at the first launch, which nothing can do ahead.
  const ahead = kindOf(planned) === 'cpu' ? seconds / 2 : seconds;
  return seconds + (count - 1) * (seconds - ahead) + buildersFor(count - 1, ahead, planned.target).seconds;
}

export const startSecondsOf = (planned: PlannedCase): number => START_SECONDS[kindOf(planned)];

/** Judged by the first cases, since a source may be slow to make. */
function programCountOf(cases: PlannedCase[]): number {
  const first = cases.slice(0, CASES_PREPARED);
  const found = new Set(first.map(sourceOf).map((source) => source && keyOf(source))).size;
  return found === 1 ? 1 : Math.round((found * cases.length) / first.length);
}

function roundsOf(planned: PlannedCase, policy: Policy): number {
  const { minRounds, maxRounds, budgetSeconds } = policy;
  const { sample } = estimateOf(planned);
  if (kindOf(planned) === 'card' || sample < SETTLING_BELOW_SECONDS) return minRounds;
  return clamp(1 + budgetSeconds / roundSecondsOf(planned, policy), minRounds, maxRounds);
}

function secondsOfAlike(cases: PlannedCase[], policy: Policy): number {
  const problems = [...Map.groupBy(cases, problemKey).values()].map(([first]) => first);
  const references = sum(problems, (each) => (estimateOf(each).reference ?? 0) / hostSpeedOf(each));
  const own = sum(cases, (each) => checkSecondsOf(each) + roundsOf(each, policy) * roundSecondsOf(each, policy));
  return (cases[0].old ? 2 : 1) * (buildSecondsOf(cases[0], programCountOf(cases)) + references + own);
}

export function estimateSeconds(cases: PlannedCase[], policy: Policy): number {
  return sum([...Map.groupBy(cases, ({ target }) => target).values()], (onDevice) => {
    const alike = [...Map.groupBy(onDevice, ({ workload }) => workload).values()];
    return startSecondsOf(onDevice[0]) + sum(alike, (group) => secondsOfAlike(group, policy));
  });
}
