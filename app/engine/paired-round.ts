// Samples two versions of a case in turn. Whatever slows the machine for a moment then slows both.
import { releasing, type Session } from '../backends/backend.ts';
import { WrongResult } from '../model/errors.ts';
import type { Sampled } from './case-sampler.ts';
import { withContention } from './contention.ts';
import type { ReadyCase } from './first-round.ts';
import type { Age, PairedOutcome, Round, RoundRequest } from './protocol.ts';
import { LONG_SAMPLE_SECONDS } from './sampler.ts';

interface Side extends ReadyCase {
  request: RoundRequest;
}

/** The order of one pair of samples. */
const agesIn = (isOldFirst: boolean): Age[] => (isOldFirst ? ['old', 'new'] : ['new', 'old']);

function settledOf({ settled, clock }: RoundRequest) {
  if (!settled || !clock) throw new Error('A case must have its first round before it takes turns.');
  return [settled, clock] as const;
}

/** With `warmUp`, one more pair goes first and is not counted. */
function sampleInTurn(
  session: Session,
  sides: Record<Age, Side>,
  order: boolean[],
  warmUp: boolean,
): Record<Age, Sampled> {
  const [old, now] = [sides.old, sides.new].map(({ sampler, request }) => sampler.turns(...settledOf(request)));
  const turns = { old, new: now };
  return releasing([old, now], () => {
    const started: Record<Age, (() => number)[]> = { old: [], new: [] };
    const { contention } = withContention(() => {
      for (const isOldFirst of warmUp ? [!order[0], ...order] : order)
        for (const version of agesIn(isOldFirst)) started[version].push(turns[version].take());
      session.finish();
    });
    const sampled = (version: Age): Sampled =>
      turns[version].sampled(started[version].map((read) => read()).slice(Number(warmUp)), contention);
    return { old: sampled('old'), new: sampled('new') };
  });
}

/** `finish` verifies a version's round. `isCold`: one of the programs has not been launched in this process. */
export function pairedRound(
  session: Session,
  sides: Record<Age, Side>,
  order: boolean[],
  isCold: boolean,
  finish: (age: Age, sampled: Sampled) => Round,
): PairedOutcome {
  const both = Object.values(sides);
  const isShort = both.every(({ request }) => settledOf(request)[0].sampleSeconds < LONG_SAMPLE_SECONDS);
  // A program with variables may need a new build for each sample, so it takes whole rounds in turn.
  const inTurn = both.some(({ plan }) => plan.keepsState)
    ? null
    : sampleInTurn(session, sides, order, isCold || isShort);
  const [first, last] = agesIn(order.at(-1) ?? true);
  const rounds = {} as Record<Age, Round>;
  // The versions may share their outputs, which hold what the last one wrote.
  for (const age of inTurn ? [last, first] : [first, last]) {
    const { sampler, request } = sides[age];
    const sampled = inTurn?.[age] ?? sampler.next(...settledOf(request), !isCold);
    try {
      rounds[age] = finish(age, inTurn && age === first ? { ...sampled, copies: [] } : sampled);
    } catch (error) {
      if (!(error instanceof WrongResult)) throw error;
      return { wrong: age, message: error.message };
    }
  }
  return { rounds };
}
