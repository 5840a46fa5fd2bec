import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../history/database.ts';
import { claimMachine, claimRun, endRun } from '../history/lifecycle.ts';
import type { Lock } from '../history/lock.ts';
import { insertRun, markStarted, saveResult } from '../history/write.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { RunEvent, RunHeader, RunRequest, RunState } from '../model/run.ts';
import { weirVersion } from '../system/paths.ts';
import { describeHost } from './host.ts';
import { Measurement } from './measurement.ts';
import type { RunPlan } from './planning.ts';
import { measureInRounds } from './rounds.ts';

type Ended = RunEvent & { type: 'ended' };

export interface Started {
  id: string;
  ended: Promise<Ended>;
}

interface Job {
  id: string;
  key: number;
  db: Database;
  signal: AbortSignal;
  emit: (event: RunEvent) => void;
}

/** What a run does once the machine is its own. True when it got to its end. */
export type Work = (job: Job) => Promise<boolean>;

const POLL_MS = 100;

export function headerOf({ request, targets, workloads, cases }: RunPlan): RunHeader {
  return {
    id: randomBytes(6).toString('hex'),
    state: 'running',
    startedAt: new Date().toISOString(),
    finishedAt: null,
    label: request.label ?? '',
    notes: '',
    weirVersion,
    host: describeHost(),
    request,
    devices: targets.map(({ device }) => device),
    workloads: workloads.map(({ info }) => info),
    caseCount: cases.length,
  };
}

function sweepWork(request: RunRequest, measurements: Measurement[], saveOutputsTo: string | null): Work {
  return async ({ id: runId, key, db, signal, emit }) => {
    await measureInRounds(
      measurements,
      { request, saveOutputsTo, signal },
      {
        starting: ({ result }) => markStarted(db, key, result.index),
        progressed: (progress) => emit({ type: 'progress', runId, progress }),
        measured({ result, evidence }) {
          saveResult(db, key, result, evidence);
          emit({ type: 'result', runId, result: structuredClone(result) });
        },
      },
    );
    return measurements.every(({ isDone }) => isDone);
  };
}

/** This process's runs. They take turns with each other and with those of other Weir processes. */
export class RunQueue {
  private readonly active = new Map<string, { controller: AbortController; ended: Promise<Ended> }>();
  private readonly db: Database;
  private readonly emit: (event: RunEvent) => void;

  constructor(db: Database, emit: (event: RunEvent) => void) {
    this.db = db;
    this.emit = emit;
  }

  ids(): string[] {
    return [...this.active.keys()];
  }

  add(plan: RunPlan, saveOutputsTo: string | null): Started {
    const header = headerOf(plan);
    const measurements = plan.cases.map((planned, index) => new Measurement(planned, index));
    const cases = measurements.map(({ result }) => result);
    return this.enqueue(header.id, () => ({
      key: insertRun(this.db, header, cases),
      work: sweepWork(header.request, measurements, saveOutputsTo),
    }));
  }

  /** `store` puts the run in the history as running, once no other process can. */
  enqueue(id: string, store: () => { key: number; work: Work }): Started {
    const claim = claimRun(this.db, id);
    if (!claim) throw new InputError(`Run ${id} is still running.`);
    let stored: ReturnType<typeof store>;
    try {
      stored = store();
    } catch (error) {
      claim.release();
      throw error;
    }

    const controller = new AbortController();
    const job = { id, key: stored.key, db: this.db, signal: controller.signal, emit: this.emit };
    // The caller learns the id before the first event.
    const ended = sleep(0).then(async () => {
      const event: Ended = { type: 'ended', runId: id, ...(await this.perform(job, stored.work)) };
      claim.release();
      this.active.delete(id);
      this.emit(event);
      return event;
    });
    this.active.set(id, { controller, ended });
    return { id, ended };
  }

  cancel(id: string): void {
    this.active.get(id)?.controller.abort();
  }

  async cancelAll(): Promise<void> {
    for (const id of this.ids()) this.cancel(id);
    await Promise.all([...this.active.values()].map(({ ended }) => ended));
  }

  private async perform(job: Job, work: Work): Promise<Pick<Ended, 'state' | 'error'>> {
    const { id: runId, key } = job;
    let machine: Lock | null = null;
    try {
      machine = await this.awaitTurn(job);
      const state: RunState = (await work(job)) ? 'finished' : 'cancelled';
      for (const result of endRun(this.db, key, state, new Date().toISOString()))
        this.emit({ type: 'result', runId, result });
      return { state, error: null };
    } catch (error) {
      // Once its claim is released, the next look at the history marks the run.
      return { state: 'interrupted', error: messageOf(error) };
    } finally {
      machine?.release();
    }
  }

  private async awaitTurn({ id, signal }: Job): Promise<Lock | null> {
    for (let isFirstTry = true; !signal.aborted; isFirstTry = false) {
      const lock = this.ids()[0] === id ? claimMachine(this.db) : null;
      if (lock) return lock;
      if (isFirstTry)
        this.emit({ type: 'progress', runId: id, progress: { phase: 'waiting', round: 0, current: '', fraction: 0 } });
      await sleep(POLL_MS);
    }
    return null;
  }
}
