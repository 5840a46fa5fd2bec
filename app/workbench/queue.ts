import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../history/database.ts';
import { claimMachine, claimRun, endRun } from '../history/lifecycle.ts';
import type { Lock } from '../history/lock.ts';
import { insertRun, markStarted, saveResult } from '../history/write.ts';
import { messageOf } from '../model/errors.ts';
import type { RunEvent, RunHeader, RunState } from '../model/run.ts';
import { weirVersion } from '../system/paths.ts';
import { describeHost } from './host.ts';
import { Measurement } from './measurement.ts';
import type { RunPlan } from './planning.ts';
import { measureInRounds, type RoundsSettings } from './rounds.ts';

type Ended = RunEvent & { type: 'ended' };

interface Job extends RoundsSettings {
  id: string;
  key: number;
  measurements: Measurement[];
}

const POLL_MS = 100;

function headerOf({ request, targets, workloads, cases }: RunPlan): RunHeader {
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

  add(plan: RunPlan, saveOutputsTo: string | null): { id: string; ended: Promise<Ended> } {
    const header = headerOf(plan);
    const { id, request } = header;
    const measurements = plan.cases.map((planned, index) => new Measurement(planned, index));
    const claim = claimRun(this.db, id);
    let key: number;
    try {
      key = insertRun(
        this.db,
        header,
        measurements.map(({ result }) => result),
      );
    } catch (error) {
      claim?.release();
      throw error;
    }

    const controller = new AbortController();
    const job = { id, key, measurements, request, saveOutputsTo, signal: controller.signal };
    // The caller learns the id before the first event.
    const ended = sleep(0).then(async () => {
      const event: Ended = { type: 'ended', runId: id, ...(await this.work(job)) };
      claim?.release();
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

  private async work(job: Job): Promise<Pick<Ended, 'state' | 'error'>> {
    const { id: runId, key, measurements } = job;
    let machine: Lock | null = null;
    try {
      machine = await this.awaitTurn(job);
      await measureInRounds(measurements, job, {
        starting: ({ result }, progress) => {
          markStarted(this.db, key, result.index);
          this.emit({ type: 'progress', runId, progress });
        },
        measured: ({ result, evidence }) => {
          saveResult(this.db, key, result, evidence);
          this.emit({ type: 'result', runId, result: structuredClone(result) });
        },
      });
      const state: RunState = measurements.every(({ isDone }) => isDone) ? 'finished' : 'cancelled';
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
