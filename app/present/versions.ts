// What the editor's strip says of each version.
import { formatInstant, formatSeconds } from '../model/format.ts';
import type { Version } from '../model/results/versions.ts';
import type { Tone } from '../model/table.ts';

const OUTCOMES: Record<NonNullable<Version['outcome']>, [words: string, tone?: Tone]> = {
  faster: ['faster', 'good'],
  slower: ['slower', 'bad'],
  same: ['no change'],
  inconclusive: ['no clear change'],
  ok: ['other output', 'warn'],
  wrong: ['wrong', 'bad'],
  'build-failed': ['no build', 'bad'],
  crashed: ['crashed', 'bad'],
  'timed-out': ['timed out', 'bad'],
  failed: ['failed', 'bad'],
  unsupported: ['unsupported', 'muted'],
  cancelled: ['cancelled', 'muted'],
};

const ARROWS: Partial<Record<keyof typeof OUTCOMES, string>> = { faster: ' ↓', slower: ' ↑' };

export const versionTone = ({ outcome }: Version): Tone | undefined => (outcome ? OUTCOMES[outcome][1] : undefined);

/** A time from another device would seem to be a change. */
export function versionFigure({ isGood, seconds, outcome, deviceId }: Version, shownDevice?: string): string {
  if (!isGood || seconds === null) return OUTCOMES[outcome ?? 'failed'][0];
  return deviceId === shownDevice ? formatSeconds(seconds) + (ARROWS[outcome ?? 'ok'] ?? '') : 'other device';
}

export function versionSummary({ startedAt, isGood, seconds, outcome }: Version): string {
  const time = isGood && seconds !== null && `${formatSeconds(seconds)}, as busy as the machine was then`;
  return [`Last run ${formatInstant(startedAt)}`, time, outcome && OUTCOMES[outcome][0]].filter(Boolean).join(' · ');
}
