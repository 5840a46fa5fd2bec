// Jobs that follow one another, as one job. The threads then get through them all while the main one is away.
import { sum } from '../model/lists.ts';
import { portable } from './portable.ts';
import { inParallel } from './threads.ts';

export interface Stage {
  job: (piece: number) => unknown;
  pieces: number;
}

/** Places in the counters. */
const [DONE, FAILED] = [0, 1];

/** Threads take pieces in order, so each earlier piece is already with a thread, and the wait ends. */
const oneAfterAnother = portable('stages', (stages: Stage[], counters: Int32Array) => (piece: number) => {
  let [at, first] = [0, 0];
  while (piece >= first + stages[at].pieces) first += stages[at++].pieces;
  for (let done; (done = Atomics.load(counters, DONE)) < first;) Atomics.wait(counters, DONE, done);
  try {
    stages[at].job(piece - first);
  } catch (error) {
    Atomics.store(counters, FAILED, 1);
    throw error;
  } finally {
    if (Atomics.add(counters, DONE, 1) + 1 === first + stages[at].pieces) Atomics.notify(counters, DONE);
  }
});

export function inStages(stages: Stage[]): void {
  const counters = new Int32Array(new SharedArrayBuffer(8));
  inParallel(
    oneAfterAnother(stages, counters),
    sum(stages, ({ pieces }) => pieces),
  );
  // Doing that piece again, after the later stages, has not made the result right.
  if (counters[FAILED]) throw new Error('A thread failed while it computed the reference.');
}
