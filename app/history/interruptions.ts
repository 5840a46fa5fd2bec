// How a stored result says that something other than its kernel cut it short, and what a resume makes of that.
import { plural } from '../model/format.ts';
import type { Result } from '../model/results/result.ts';

type Interruption = NonNullable<Result['interruption']>;

const SENTENCES: Record<Interruption, string> = {
  'went-down': 'Weir or the machine went down while this case was running.',
  retried: 'This was its second try.',
  'given-up': 'Weir or the machine went down twice in a row while this case was running, so it is left out.',
  'set-aside': 'Set aside, since its device process was killed again and again. Resuming tries it once more.',
};

/** Results stored by 0.1.0 lack `interruption` and are recognised by the first two sentences, which must not change. */
function interruptionOf({ interruption, message, notes }: Result): Interruption | undefined {
  if (interruption || message !== SENTENCES['went-down']) return interruption;
  return notes.includes(SENTENCES.retried) ? 'given-up' : 'went-down';
}

export const isSetAside = ({ interruption }: Result): boolean => interruption === 'set-aside';

/** A case is given up if Weir went down twice in a row while running it. A killed device process does not count. */
export const isGivenUp = (result: Result): boolean => interruptionOf(result) === 'given-up';

export function describeSetAside(count: number): string {
  return `The device process was killed at every try of ${plural(count, 'case')}, perhaps for lack of memory.`;
}

/** Whether a resume starts the case anew. */
export function needsMeasuring(result: Result): boolean {
  if (result.seconds || isGivenUp(result)) return false;
  return result.status === 'cancelled' || interruptionOf(result) !== undefined;
}

/** Sets or clears the state, and the note that tells of it. */
export function setInterruption(result: Result, interruption: Interruption | null): void {
  const outdated = result.interruption && SENTENCES[result.interruption];
  result.notes = result.notes.filter((note) => note !== outdated);
  delete result.interruption;
  if (!interruption) return;
  result.interruption = interruption;
  result.notes.push(SENTENCES[interruption]);
}

/** A case that is started anew remembers that Weir went down with it. */
export function markRetried(fresh: Result, before: Result): void {
  const earlier = interruptionOf(before);
  if (earlier === 'went-down' || earlier === 'retried') setInterruption(fresh, 'retried');
}

/** Names the case that was running when Weir died, without blaming its kernel. */
export function markWentDown(result: Result): void {
  const interruption = result.interruption && !isSetAside(result) ? 'given-up' : 'went-down';
  if (result.seconds) return setInterruption(result, interruption);
  setInterruption(result, null);
  const status = interruption === 'given-up' ? 'failed' : 'cancelled';
  Object.assign(result, { status, interruption, message: SENTENCES[interruption] });
}
