import type { Runtime } from '../../backends/backend.ts';
import type { DeviceProcess } from './device-process.ts';

/** A run that was going to follow has begun by then. */
const KEPT_MS = 10_000;

/** The processes that listed the devices. Loading a driver can take a second, so a run that follows takes one over. */
export class ListedProcesses {
  private readonly idle = new Map<Runtime, DeviceProcess>();
  private timer: NodeJS.Timeout | undefined;

  keep(runtime: Runtime, child: DeviceProcess): void {
    this.idle.set(runtime, child);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.stop(), KEPT_MS).unref();
  }

  /** Stops the others. */
  take(runtime: Runtime | null): DeviceProcess | undefined {
    const child = runtime ? this.idle.get(runtime) : undefined;
    if (runtime) this.idle.delete(runtime);
    void this.stop();
    return child;
  }

  async stop(): Promise<void> {
    const children = [...this.idle.values()];
    this.idle.clear();
    await Promise.all(children.map((child) => child.stop()));
  }
}
