import { DeviceProcess, type LocalOrRemoteProcess } from './device-process.ts';

/** A process holds its driver's memory and some arrays, on the card too. */
const IDLE_MS = 5 * 60_000;
const RELEASE_LIMITS = { timeoutSeconds: 10 };

/** Device processes that outlive their run, with its programs built, so that the next run of an edit starts at once. */
export class WarmProcesses {
  private isClosed = false;
  private readonly idle = new Map<string, { child: DeviceProcess; timer: NodeJS.Timeout }>();

  /** Stopping it only leaves it idle. */
  open(env: NodeJS.ProcessEnv, key: string): LocalOrRemoteProcess {
    const child = this.take(key) ?? new DeviceProcess(env);
    return {
      ask: (...question) => child.ask(...question),
      get busySeconds() {
        return child.busySeconds;
      },
      stop: async () => {
        // After a failure this starts a new process, which is then ready for the mended kernel.
        if (!this.isClosed) await child.ask({ type: 'release', isLast: true }, RELEASE_LIMITS);
        if (this.isClosed) return child.stop();
        if (!this.adopt(key, child)) await child.stop();
      },
    };
  }

  /** Keeps a process idle, unless there is one for that key already. */
  adopt(key: string, child: DeviceProcess): boolean {
    if (!this.idle.has(key))
      this.idle.set(key, { child, timer: setTimeout(() => void this.take(key)?.stop(), IDLE_MS) });
    return this.idle.get(key)?.child === child;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.idle.keys()].flatMap((key) => this.take(key)?.stop() ?? []));
  }

  /** Those that are in use end with their work. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.stop();
  }

  private take(key: string): DeviceProcess | undefined {
    const { child, timer } = this.idle.get(key) ?? {};
    clearTimeout(timer);
    this.idle.delete(key);
    return child;
  }
}
