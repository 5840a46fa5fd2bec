// What it amounts to that a case has passed its script's `check`, be that during the run or after it.
import type { Answer, OtherChecks } from './protocol.ts';

export const PRINTED = "The script printed something. It is kept with the case's logs.";

export interface Verdict {
  isChecked: boolean;
  /** The outputs that only `check` looked at. */
  judged: string[];
  /** The outputs that nothing looked at. */
  unread: string[];
  notes: string[];
}

export const outputKeysIn = (keys: string[]): string[] => keys.filter((key) => key.startsWith('outputs.'));

export function verdictOf({ seen = [], read, hasPrinted }: Answer, { hasCompared, unchecked }: OtherChecks): Verdict {
  const isRead = (name: string): boolean => seen.includes(`outputs.${name}`);
  const isChecked = hasCompared || outputKeysIn(seen).some((key) => read[key] !== null);
  return {
    isChecked,
    judged: unchecked.filter(isRead),
    unread: unchecked.filter((name) => !isRead(name)),
    notes: [...(hasPrinted ? [PRINTED] : []), ...(isChecked ? [] : ['Not checked: check() looked at no output.'])],
  };
}
