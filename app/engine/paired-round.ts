// Samples two versions of a case in turn. Whatever slows the machine for a moment then slows both.
import { releasing, type Session } from '../backends/backend.ts';
import type { Sampled } from './case-sampler.ts';
import { withContention } from './contention.ts';
import type { ReadyCase } from './first-round.ts';
import type { RoundRequest, Version } from './protocol.ts';

export interface Side extends ReadyCase {
  request: RoundRequest;
}

/** The order of one pair of samples. */
export const orderOf = (isOldFirst: boolean): Version[] => (isOldFirst ? ['old', 'new'] : ['new', 'old']);

export function settledOf({ settled, clock }: RoundRequest) {
  if (!settled || !clock) throw new Error('A case must have its first round before it takes turns.');
  return [settled, clock] as const;
}

/** With `warmUp`, one more pair goes first and is not counted. */
export function sampleInTurn(
  session: Session,
  sides: Record<Version, Side>,
  order: boolean[],
  warmUp: boolean,
): Record<Version, Sampled> {
  const [old, now] = [sides.old, sides.new].map(({ sampler, request }) => sampler.turns(...settledOf(request)));
  const turns = { old, new: now };
  return releasing([old, now], () => {
    const started: Record<Version, (() => number)[]> = { old: [], new: [] };
    const { contention } = withContention(() => {
      for (const isOldFirst of warmUp ? [!order[0], ...order] : order)
        for (const version of orderOf(isOldFirst)) started[version].push(turns[version].take());
      session.finish();
    });
    const sampled = (version: Version): Sampled =>
      turns[version].sampled(started[version].map((read) => read()).slice(Number(warmUp)), contention);
    return { old: sampled('old'), new: sampled('new') };
  });
}
