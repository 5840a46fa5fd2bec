// Compilers hold a lock, so the coming cases are built in other processes, and each is then found in its driver's cache.
import { availableParallelism } from 'node:os';
import type { Facts } from '../../engine/protocol.ts';
import { unlessThrown } from '../../model/errors.ts';
import { asList } from '../../model/lists.ts';
import { sha256 } from '../../system/hash.ts';
import { addToPhase, logPhases, PHASE_LOG_VARIABLE } from '../../system/phases.ts';
import type { Limits, LocalOrRemoteProcess, OpenProcess } from '../devices/device-process.ts';
import type { Target } from '../devices/inventory.ts';
import type { PlannedCase } from './planning.ts';

interface Order {
  source: string;
  options: string[];
}

/** A build from a cache has no log, and its time says nothing. */
interface Built {
  log: string;
  seconds: number;
}

export interface Coming {
  /** The cases that will follow the one at hand, `most` at most. */
  cases(most: number): PlannedCase[];
  /** Says that the case waits for so many programs to be built. */
  announce(count: number): void;
}

const LOOK_AHEAD = 128;
const MAX_BUILDERS = 8;
/** What starting and ending the builders takes, what each one adds to that, and a build from the cache. */
const COST_SECONDS = { start: 0.4, builder: 0.15, cached: 0.03 };
/** About the least that a case's first round takes. Builders beside the rounds need be no quicker. */
const FIRST_ROUND_SECONDS = 0.12;
/** Builders take memory, so they must bring the wait down to this share. */
const WORTHWHILE = 0.75;
const CORES_TO_SPARE = 8;

export const coresOf = ({ machine }: Target): number => machine?.cores ?? availableParallelism();

/** Otherwise the builders would take the cores that the device, or its driver, needs. */
const buildsBesideRounds = (target: Target): boolean =>
  target.device.kind !== 'cpu' && coresOf(target) >= CORES_TO_SPARE;

/** How many processes should make these builds, and how long the run then waits for them. */
export function buildersFor(count: number, secondsEach: number, target: Target): { builders: number; seconds: number } {
  const { start, builder, cached } = COST_SECONDS;
  const alone = { builders: 0, seconds: count * secondsEach };
  // A driver starts its processes one by one, and the next case waits for them all.
  const most = Math.min(coresOf(target), buildsBesideRounds(target) ? Math.ceil(count / 3) : count, MAX_BUILDERS);
  const waitWith = (builders: number): typeof alone => {
    const building = start + builders * builder + Math.ceil(count / builders) * secondsEach;
    const hidden = buildsBesideRounds(target) ? (count + 4) * FIRST_ROUND_SECONDS : 0;
    return { builders, seconds: Math.max(0, building - hidden) + count * cached };
  };
  const choices = Array.from({ length: most }, (_, at) => waitWith(at + 1));
  const best = choices.reduce((least, each) => (each.seconds < least.seconds ? each : least), alone);
  return best.seconds < WORTHWHILE * alone.seconds ? best : alone;
}

export const withBuilds = (caseName: string, count: number): string => `${caseName} (building ${count} programs first)`;

const keyOf = ({ source, options }: Order): string => sha256(`${options.join(' ')}\n${source}`);

/** Null where it fails before any build, or needs a driver with other settings. */
function orderOf({ workload, params, target }: PlannedCase): Order | null {
  return unlessThrown(() => {
    if (workload.environment?.(params)) return null;
    const { source, options } = workload.prepare(params, target.device);
    return { source, options };
  }, null);
}

/** For the cases of one device. */
export class BuildAhead {
  private readonly target: Target;
  private readonly open: OpenProcess;
  private readonly limits: Limits;
  private readonly ending = new AbortController();
  /** Those that a builder has taken. Null for those that the device's own process builds. */
  private readonly built = new Map<string, Promise<Built | null> | null>();
  private readonly waiting = new Map<string, Order>();
  private builders: Promise<unknown> | null = null;
  /** Of the last program that the device's own process built. */
  private lastSeconds = 0;
  private hasCache = true;

  constructor(target: Target, open: OpenProcess, { timeoutSeconds, signal }: Required<Limits>) {
    this.target = target;
    this.open = open;
    this.limits = { timeoutSeconds, signal: AbortSignal.any([signal, this.ending.signal]) };
  }

  /** Gives a function that puts the real build's log and time into the facts of the case's first round. */
  async beforeFirstRound(own: Order, coming?: Coming): Promise<(facts: Facts) => Facts> {
    const [key, isBeside] = [keyOf(own), buildsBesideRounds(this.target)];
    if (coming && !isBeside && !this.built.has(key)) {
      const count = this.start(coming, own);
      if (count > 0) coming.announce(count);
      await this.finished();
    }
    const isNew = !this.built.has(key);
    if (isNew) this.built.set(key, null);
    this.waiting.delete(key);
    const ahead = await waitingFor(this.built.get(key));
    let savedSeconds: number | undefined;
    return (facts) => {
      const { buildSeconds: seconds, buildLog } = facts;
      if (typeof seconds !== 'number') return facts;
      if (savedSeconds === undefined) {
        if (isNew) this.lastSeconds = seconds;
        if (isNew && isBeside && coming) this.start(coming);
        if (ahead && seconds > 0.8 * Math.max(ahead.seconds, this.lastSeconds)) this.giveUp();
        savedSeconds = ahead ? Math.max(0, ahead.seconds - seconds) : 0;
      }
      return {
        ...facts,
        buildSeconds: seconds + savedSeconds,
        ...(ahead && buildLog === '' && { buildLog: ahead.log }),
      };
    };
  }

  /** Once no builder is left. */
  async finished(): Promise<void> {
    await waitingFor(this.builders);
  }

  /** Drops what is not built yet. */
  async stop(): Promise<void> {
    this.ending.abort();
    await this.builders;
  }

  /** The driver keeps no cache. */
  private giveUp(): void {
    this.hasCache = false;
    this.waiting.clear();
  }

  /** Gives how many programs the builders were given. */
  private start(coming: Coming, own?: Order): number {
    const { target, lastSeconds } = this;
    if (!this.hasCache || this.builders || buildersFor(LOOK_AHEAD, lastSeconds, target).builders === 0) return 0;
    const others = coming.cases(LOOK_AHEAD).flatMap((planned) => (planned.target === target && orderOf(planned)) || []);
    const all = [...asList(own), ...others].map((order) => [keyOf(order), order] as const);
    const orders = new Map(all.filter(([key]) => !this.built.has(key)));
    // The device's own process has built the next one before a builder has started.
    if (!own && lastSeconds < COST_SECONDS.start + 2 * COST_SECONDS.builder) orders.delete([...orders.keys()][0]);
    const { builders } = buildersFor(orders.size, lastSeconds, target);
    if (builders === 0) return 0;
    for (const [key, order] of orders) this.waiting.set(key, order);
    // A lost link to another machine shows in the case's own round.
    const working = Promise.allSettled(Array.from({ length: builders }, () => this.work()));
    this.builders = working.then(() => (this.builders = null));
    return orders.size;
  }

  private async work(): Promise<void> {
    const builder = this.open({ ...this.target.runtime.env, [PHASE_LOG_VARIABLE]: '' });
    try {
      for (const [key, order] of this.waiting) {
        if (this.limits.signal?.aborted) return;
        this.waiting.delete(key);
        const built = this.build(builder, order);
        this.built.set(key, built);
        await built;
      }
    } finally {
      await builder.stop();
    }
  }

  /** A program that does not build is left to its case, which reports why. */
  private async build(builder: LocalOrRemoteProcess, order: Order): Promise<Built | null> {
    const { runtime, identity } = this.target;
    const reply = await builder.ask({ type: 'build-ahead', runtime, identity, ...order }, this.limits);
    return reply.type === 'built-ahead' ? reply : null;
  }
}

async function waitingFor<T>(pending: Promise<T> | null | undefined): Promise<T | null> {
  if (!pending) return null;
  const started = performance.now();
  const outcome = await pending;
  addToPhase('building', (performance.now() - started) / 1000);
  logPhases();
  return outcome;
}
