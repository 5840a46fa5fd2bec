// How a stored result says that something other than its kernel cut it short, and what a resume makes of that.
import { plural } from '../model/format.ts';
import type { Result } from '../model/results/result.ts';
import type { SearchRecord } from '../model/results/tuning.ts';

// Histories hold these sentences, so their words must not change.
export const WENT_DOWN = 'Weir or the machine went down while this case was running.';
const SECOND_TRY = 'This was its second try.';
const WENT_DOWN_TWICE = 'Weir or the machine went down twice in a row while this case was running, so it is left out.';
export const SET_ASIDE = 'Set aside, since its device process was killed again and again. Resuming tries it once more.';

export const isSetAside = ({ notes }: Result): boolean => notes.includes(SET_ASIDE);

export function describeSetAside(count: number): string {
  return `The device process was killed at every try of ${plural(count, 'case')}, perhaps for lack of memory.`;
}

/** A kill is seldom the case's fault. Going down twice with no round between them may be. */
export function isGivenUp({ message, notes }: Result): boolean {
  return [message, ...notes].includes(WENT_DOWN_TWICE) || (message === WENT_DOWN && notes.includes(SECOND_TRY));
}

/** Whether a resume starts the case anew. Older histories have `crashed` for the case that Weir went down with. */
export function needsMeasuring(result: Result): boolean {
  if (result.seconds || isGivenUp(result)) return false;
  return result.status === 'cancelled' || result.message === WENT_DOWN || isSetAside(result);
}

/** The notes that a case which is started anew must keep until it has a round. */
export function strikesOf({ message, notes }: Result): string[] {
  return message === WENT_DOWN || notes.includes(SECOND_TRY) ? [SECOND_TRY] : [];
}

/** The notes of a case that has got further since. */
export function withoutInterruptions(notes: string[]): string[] {
  return notes.filter((note) => note !== WENT_DOWN && note !== SET_ASIDE);
}

/** Names the case that was running when Weir died, without blaming its kernel. */
export function markWentDown(result: Result, races: SearchRecord[]): void {
  const { index, seconds, notes } = result;
  if (seconds) {
    result.notes = [...withoutInterruptions(notes), notes.includes(WENT_DOWN) ? WENT_DOWN_TWICE : WENT_DOWN];
  } else if (notes.includes(SECOND_TRY) || races.some(({ retried }) => retried.includes(index))) {
    Object.assign(result, { status: 'failed', message: WENT_DOWN_TWICE, notes: [] });
  } else Object.assign(result, { status: 'cancelled', message: WENT_DOWN });
}
