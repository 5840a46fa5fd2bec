import type { Launch, Mark, Session } from '../backends/backend.ts';
import type { Report } from './protocol.ts';

const HEARTBEAT_MS = 100;

/** A sample reports its progress once it has lasted this long. */
const PROGRESS_AFTER_MS = 500;

/** The device gets about this much work between marks, in at most so many commands. */
const STRIDE_MS = 25;
const MAX_STRIDE = 1024;

/**
 * Keeps a long sample's queue short, and shows signs of life so that the timeout bounds a launch and not a sample.
 * After each stride of commands the host waits for the stride before it, so the device always has work.
 */
export class Pacer {
  private readonly session: Session;
  private readonly report: Report;
  private stride = 1;
  private sinceMark = 0;
  private behind: { mark: Mark; issued: number } | null = null;
  private lastMark = performance.now();
  private lastHeartbeat = performance.now();
  private sample = { commands: 1, issued: 0, started: 0 };

  constructor(session: Session, report: Report) {
    this.session = session;
    this.report = report;
  }

  begin(commandsPerSample: number): void {
    this.sample = { commands: commandsPerSample, issued: 0, started: 0 };
  }

  paced(launch: Launch): Launch {
    return {
      ...launch,
      enqueue: () => {
        this.admit();
        launch.enqueue();
      },
      enqueueTimed: () => {
        this.admit();
        return launch.enqueueTimed();
      },
    };
  }

  finish(): void {
    this.session.finish();
    this.behind?.mark.release();
    this.behind = null;
    // The stride also grows in a loop that waits on every iteration, or each iteration would pay for a marker.
    this.stride = Math.max(this.stride, this.strideAfter(this.sinceMark));
    this.sinceMark = 0;
    this.heartbeat(this.sample.issued);
  }

  private admit(): void {
    const { sample } = this;
    if (this.sinceMark++ >= this.stride) this.keepUp();
    if (sample.issued === sample.commands) sample.issued = 0;
    if (sample.issued++ === 0) sample.started = performance.now();
  }

  private keepUp(): void {
    const earlier = this.behind;
    this.behind = { mark: this.session.mark(), issued: this.sample.issued };
    this.sinceMark = 1;
    if (!earlier) return;
    earlier.mark.wait();
    earlier.mark.release();
    this.stride = this.strideAfter(this.stride);
    this.heartbeat(earlier.issued);
  }

  /** The stride that fits, now that these commands have ended. */
  private strideAfter(commands: number): number {
    const now = performance.now();
    const fitting = Math.floor((commands * STRIDE_MS) / (now - this.lastMark)) || 1;
    this.lastMark = now;
    return Math.min(fitting, 4 * this.stride, MAX_STRIDE);
  }

  private heartbeat(done: number): void {
    if (this.lastMark - this.lastHeartbeat < HEARTBEAT_MS) return;
    this.lastHeartbeat = this.lastMark;
    const { commands, issued, started } = this.sample;
    const isLong = issued > 0 && this.lastMark - started >= PROGRESS_AFTER_MS;
    this.report({ activity: 'running', progress: isLong ? done / commands : undefined });
  }
}
