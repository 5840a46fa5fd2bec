import type { Seconds } from '../model/result.ts';
import { DEFAULT_TIMEOUT_SECONDS, type RunRequest } from '../model/run.ts';
import type { Asker, OpenProcess } from './device-process.ts';
import type { Target } from './devices.ts';
import type { Measurement } from './measurement.ts';
import type { Policy } from './policy.ts';

interface VisitOptions {
  saveOutputsTo?: string | null;
  /** From 0 to 1, where a long case tells. */
  onProgress?: (share: number) => void;
}

/** Takes a run's cases to their devices' processes, one round at a time. */
export class Visitor {
  private readonly flushCache: boolean;
  private readonly limits: { timeoutSeconds: number; signal: AbortSignal };
  private readonly processes = new Map<string, Asker>();
  /** Kept here, since a device's process may be replaced in mid-run. */
  private readonly clocks = new Map<Target, Seconds['clock']>();
  private inUse: Asker | undefined;
  private readonly open: OpenProcess;

  constructor(request: RunRequest, signal: AbortSignal, open: OpenProcess) {
    this.open = open;
    this.flushCache = request.flushCache ?? false;
    this.limits = { timeoutSeconds: request.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS, signal };
  }

  /** True when the case gained a round, failed or was set aside; false when the visit was cancelled. */
  async visit(
    measurement: Measurement,
    policy: Policy,
    { saveOutputsTo = null, onProgress }: VisitOptions = {},
  ): Promise<boolean> {
    const { target, workload, params } = measurement.planned;
    const order = measurement.nextVisit({
      flushCache: this.flushCache,
      roundSeconds: policy.roundSeconds,
      saveOutputsTo,
      // A resumed case goes on with the clock of its earlier rounds.
      clock: measurement.result.seconds?.clock ?? this.clocks.get(target) ?? null,
    });
    if (!order) return true;

    // Drivers read their environment once, as they load.
    const env = { ...target.runtime.env, ...workload.environment?.(params) };
    const key = JSON.stringify([target.device.id, env]);
    const child = this.processes.get(key) ?? this.open(env);
    this.processes.set(key, child);
    // Only one device at a time holds arrays: on CPU devices they are all host memory.
    if (this.inUse !== child) await this.inUse?.ask({ type: 'release' }, this.limits);
    this.inUse = child;

    const reply = await child.ask({ type: 'visit', visit: order }, this.limits, {
      onFacts(facts) {
        measurement.learn(facts);
        if (facts.progress !== undefined) onProgress?.(facts.progress);
      },
      onOutput: (text, isStdout) => measurement.addOutput(text, isStdout),
    });
    if (reply.type === 'round' && !reply.round.involvesHost) this.clocks.set(target, reply.round.clock);
    if (reply.type === 'round') measurement.addRound(reply.round, child.busySeconds, policy);
    else if (reply.type !== 'failure' || reply.status === 'cancelled') return false;
    else if (reply.wasKilled) measurement.setAside(reply.message);
    else measurement.fail(reply.status, reply.message);
    return true;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.processes.values()].map((child) => child.stop()));
  }
}
