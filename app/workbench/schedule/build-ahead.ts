// Compilers hold a lock, so the coming cases are built in other processes, and each is then found in its driver's cache.
import type { Facts } from '../../engine/protocol.ts';
import { unlessThrown } from '../../model/errors.ts';
import { asList } from '../../model/lists.ts';
import { addToPhase, logPhases, PHASE_LOG_VARIABLE } from '../../system/phases.ts';
import type { Limits, LocalOrRemoteProcess, OpenProcess } from '../devices/device-process.ts';
import type { Target } from '../devices/inventory.ts';
import { buildersFor, buildsBesideRounds, isQuickerThanBuilder } from './build-costs.ts';
import type { PlannedCase } from './planning.ts';
import { keyOf, sourceOf, type Source } from './sources.ts';

/** A build from a cache has no log, and its time says nothing. */
interface Built {
  log: string;
  seconds: number;
}

export interface Upcoming {
  /** The cases that will follow the one at hand, `most` at most. */
  cases(most: number): PlannedCase[];
  /** Says that the case waits for so many programs to be built. */
  announce(count: number): void;
}

const LOOK_AHEAD = 128;
/** A second build that takes this much of the first's time came from no cache. */
const UNCACHED_SHARE = 0.8;

export const withBuilds = (caseName: string, count: number): string => `${caseName} (building ${count} programs first)`;

/** Null where it fails before any build, or needs a driver with other settings. */
const sharedSourceOf = (planned: PlannedCase): Source | null =>
  unlessThrown(() => !planned.workload.environment?.(planned.params), false) ? sourceOf(planned) : null;

/** For the cases of one device. */
export class BuildAhead {
  private readonly target: Target;
  private readonly open: OpenProcess;
  private readonly limits: Limits;
  private readonly ending = new AbortController();
  /** Those that a builder has taken. Null for those that the device's own process builds. */
  private readonly built = new Map<string, Promise<Built | null> | null>();
  private readonly waiting = new Map<string, Source>();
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
  async beforeFirstRound(own: Source, upcoming?: Upcoming): Promise<(facts: Facts) => Facts> {
    const key = keyOf(own);
    if (upcoming && !buildsBesideRounds(this.target) && !this.built.has(key)) {
      const count = this.start(upcoming, own);
      if (count > 0) upcoming.announce(count);
      await waitingFor(this.builders);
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
        if (isNew) this.afterOwnBuild(seconds, upcoming);
        if (ahead && seconds > UNCACHED_SHARE * Math.max(ahead.seconds, this.lastSeconds)) this.giveUp();
        savedSeconds = ahead ? Math.max(0, ahead.seconds - seconds) : 0;
      }
      return {
        ...facts,
        buildSeconds: seconds + savedSeconds,
        ...(ahead && buildLog === '' && { buildLog: ahead.log }),
      };
    };
  }

  /** Drops what is not begun, and waits for the builders to end. */
  async finished(): Promise<void> {
    this.waiting.clear();
    await waitingFor(this.builders);
  }

  /** Ends the builds that are under way too. */
  async stop(): Promise<void> {
    this.ending.abort();
    await this.builders;
  }

  private afterOwnBuild(seconds: number, upcoming: Upcoming | undefined): void {
    const isBeside = buildsBesideRounds(this.target);
    // A compiler's first build includes its own start, which is no reason to make the run wait for builders.
    if (isBeside || this.built.size > 1) this.lastSeconds = seconds;
    if (upcoming && isBeside) this.start(upcoming);
  }

  /** The driver keeps no cache. */
  private giveUp(): void {
    this.hasCache = false;
    this.waiting.clear();
  }

  /** Gives how many programs the builders were given. */
  private start(upcoming: Upcoming, own?: Source): number {
    const { target, lastSeconds } = this;
    if (!this.hasCache || this.builders || buildersFor(LOOK_AHEAD, lastSeconds, target).builders === 0) return 0;
    const others = upcoming
      .cases(LOOK_AHEAD)
      .flatMap((planned) => (planned.target === target && sharedSourceOf(planned)) || []);
    const all = [...asList(own), ...others].map((program) => [keyOf(program), program] as const);
    const sources = new Map(all.filter(([key]) => !this.built.has(key)));
    // The next one is then left to the device's own process.
    if (!own && isQuickerThanBuilder(lastSeconds)) sources.delete([...sources.keys()][0]);
    const { builders } = buildersFor(sources.size, lastSeconds, target);
    if (builders === 0) return 0;
    for (const [key, program] of sources) this.waiting.set(key, program);
    // A lost link to another machine shows in the case's own round.
    const working = Promise.allSettled(Array.from({ length: builders }, () => this.work()));
    this.builders = working.then(() => (this.builders = null));
    return sources.size;
  }

  private async work(): Promise<void> {
    const builder = this.open({ ...this.target.runtime.env, [PHASE_LOG_VARIABLE]: '' });
    try {
      for (const [key, program] of this.waiting) {
        if (this.limits.signal?.aborted) return;
        this.waiting.delete(key);
        const built = this.build(builder, program);
        this.built.set(key, built);
        await built;
      }
    } finally {
      await builder.stop();
    }
  }

  /** A program that does not build is left to its case, which reports why. */
  private async build(builder: LocalOrRemoteProcess, program: Source): Promise<Built | null> {
    const { runtime, identity } = this.target;
    const reply = await builder.ask({ type: 'build-ahead', runtime, identity, ...program }, this.limits);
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
