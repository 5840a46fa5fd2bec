// Compilers hold a lock, so the coming cases are built in several processes, and each is then found in its driver's
// cache. Nothing is sampled meanwhile, and those processes are gone before anything is.
import { availableParallelism } from 'node:os';
import type { Facts } from '../../engine/protocol.ts';
import { unlessThrown } from '../../model/errors.ts';
import { cached } from '../../model/lists.ts';
import { addToPhase, logPhases, PHASE_LOG_VARIABLE } from '../../system/phases.ts';
import { sha256 } from '../../system/hash.ts';
import type { Limits, OpenProcess } from '../devices/device-process.ts';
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
  /** The case at hand and those that will follow it, `most` at most. */
  cases(most: number): PlannedCase[];
  /** Says that so many programs are about to be built. */
  announce(count: number): void;
}

/** So many cases are looked at in one go. The first result of the next ones waits for all their builds. */
const LOOK_AHEAD = 128;
const MAX_BUILDERS = 12;
/** What starting and ending the builders takes, what each one adds to that, and a build from the cache. */
const COST_SECONDS = { start: 0.5, builder: 0.06, cached: 0.02 };

export const coresOf = ({ machine }: Target): number => machine?.cores ?? availableParallelism();

/** How many processes finish these builds soonest, and when. None where they would only add to the time. */
export function buildersFor(count: number, secondsEach: number, cores: number): { builders: number; seconds: number } {
  const { start, builder, cached: again } = COST_SECONDS;
  const choices = Array.from({ length: Math.min(cores, count, MAX_BUILDERS) + 1 }, (_, builders) => ({
    builders,
    seconds:
      builders === 0
        ? count * secondsEach
        : start + builders * builder + Math.ceil(count / builders) * secondsEach + count * again,
  }));
  return choices.reduce((best, each) => (each.seconds < best.seconds ? each : best));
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
  /** Null for those that the device's own process builds. */
  private readonly built = new Map<string, Built | null>();
  /** Of the last program that the device's own process built from nothing. */
  private lastSeconds = 0;
  private hasCache = true;

  constructor(target: Target, open: OpenProcess) {
    this.target = target;
    this.open = open;
  }

  /** Before a case's first round. */
  async prepare(own: Order, coming: Coming, limits: Limits): Promise<void> {
    const cores = coresOf(this.target);
    if (!this.hasCache || this.built.has(keyOf(own))) return;
    if (buildersFor(LOOK_AHEAD, this.lastSeconds, cores).builders === 0) return;
    const all = coming
      .cases(LOOK_AHEAD)
      .flatMap((planned) => (planned.target === this.target && orderOf(planned)) || []);
    const orders = new Map(all.map((order) => [keyOf(order), order] as const).filter(([key]) => !this.built.has(key)));
    const { builders } = buildersFor(orders.size, this.lastSeconds, cores);
    if (builders === 0) return;
    coming.announce(orders.size);
    const started = performance.now();
    const queue = orders.entries();
    await Promise.all(Array.from({ length: builders }, () => this.buildFrom(queue, limits)));
    addToPhase('building', (performance.now() - started) / 1000);
    logPhases();
  }

  /** Gives a function that puts the real build's log and time into a first round's facts, and learns from them. */
  correcting(own: Order): (facts: Facts) => Facts {
    const key = keyOf(own);
    const [isNew, ahead] = [!this.built.has(key), cached(this.built, key, () => null)];
    let saved: number | undefined;
    return (facts) => {
      const { buildSeconds: seconds, buildLog } = facts;
      if (typeof seconds !== 'number') return facts;
      if (saved === undefined && isNew) this.lastSeconds = seconds;
      if (saved === undefined && ahead && seconds > 0.8 * ahead.seconds && seconds > this.lastSeconds / 2)
        this.hasCache = false;
      saved ??= ahead ? Math.max(0, ahead.seconds - seconds) : 0;
      return { ...facts, buildSeconds: seconds + saved, ...(ahead && buildLog === '' && { buildLog: ahead.log }) };
    };
  }

  /** A program that does not build is left to its case, which reports why. */
  private async buildFrom(queue: Iterator<[string, Order]>, limits: Limits): Promise<void> {
    const { runtime, identity } = this.target;
    const builder = this.open({ ...runtime.env, [PHASE_LOG_VARIABLE]: '' });
    try {
      for (let next; !limits.signal?.aborted && !(next = queue.next()).done;) {
        const [key, order] = next.value;
        const reply = await builder.ask({ type: 'build-ahead', runtime, identity, ...order }, limits);
        this.built.set(key, reply.type === 'built-ahead' ? reply : null);
      }
    } finally {
      await builder.stop();
    }
  }
}
