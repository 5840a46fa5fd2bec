// Where a command's wall time goes, for `npm run bench -- commands`.
import { appendFileSync } from 'node:fs';

/** Names a file to which each of Weir's processes adds lines of JSON: the seconds that it spent in each phase. */
export const PHASE_LOG_VARIABLE = 'WEIR_PHASE_LOG';

export const PHASES = [
  'starting',
  'building',
  'planning',
  'filling',
  'checking',
  'verifying',
  'simulating',
  'sampling',
  'tracing',
  'observing',
  'modelling',
] as const;
export type Phase = (typeof PHASES)[number];
export type PhaseSeconds = Partial<Record<Phase, number>>;

let spent: PhaseSeconds = {};
let current: Phase | null = null;
let since = 0;

export function addToPhase(phase: Phase, seconds: number): void {
  spent[phase] = (spent[phase] ?? 0) + seconds;
}

function enter(next: Phase | null): void {
  const now = performance.now();
  if (current) addToPhase(current, (now - since) / 1000);
  [current, since] = [next, now];
}

/** A phase within another counts for the inner one alone. */
export function inPhase<T>(phase: Phase, work: () => T): T {
  const outer = current;
  enter(phase);
  try {
    return work();
  } finally {
    enter(outer);
  }
}

/** A device process is killed rather than asked to leave, so it calls this after each request. */
export function logPhases(): void {
  const path = process.env[PHASE_LOG_VARIABLE];
  if (path) appendFileSync(path, `${JSON.stringify(spent)}\n`);
  spent = {};
}
