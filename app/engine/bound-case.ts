import type { Launch, Program, Session } from '../backends/backend.ts';
import type { ElementArray } from '../workloads/elements.ts';
import { WrongResult, type CaseDevice, type Fill, type Step } from '../workloads/workload.ts';
import type { DeviceArray } from './device-array.ts';
import { CHECKING, type Facts } from './protocol.ts';

/** Launches between waits, so that a long program shows signs of life and the queue stays short. */
const BATCH = 64;
const HEARTBEAT_MS = 100;

/** A case's program with its arrays: what turns steps into launches. */
export class BoundCase implements CaseDevice {
  private readonly session: Session;
  private readonly program: Program;
  private readonly arrays: Map<string, DeviceArray>;
  private readonly report: (facts: Facts) => void;
  private lastHeartbeat = performance.now();

  constructor(session: Session, program: Program, arrays: Map<string, DeviceArray>, report: (facts: Facts) => void) {
    this.session = session;
    this.program = program;
    this.arrays = arrays;
    this.report = report;
  }

  /** A step that occurs many times is bound once. */
  withLaunches<T>(steps: Step[], use: (launches: Launch[]) => T): T {
    const bound = new Map<Step, Launch>();
    try {
      for (const step of new Set(steps)) {
        const args = step.args.map((arg) => (typeof arg === 'string' ? { memory: this.named(arg).memory } : arg));
        bound.set(step, this.program.bind(step.kernel, args, step.global, step.local));
      }
      return use(steps.flatMap((step) => bound.get(step) ?? []));
    } finally {
      for (const launch of bound.values()) launch.release();
    }
  }

  get hasClock(): boolean {
    return this.session.hasClock;
  }

  /** Waits for the queue. Each return is a sign of life, so the timeout bounds a launch rather than a case. */
  finish(): void {
    this.session.finish();
    if (performance.now() - this.lastHeartbeat < HEARTBEAT_MS) return;
    this.report({ activity: 'running' });
    this.lastHeartbeat = performance.now();
  }

  run(steps: Step[]): void {
    this.withLaunches(steps, (launches) => {
      this.report({ activity: 'running' });
      for (let first = 0; first < launches.length; first += BATCH) {
        for (const launch of launches.slice(first, first + BATCH)) launch.enqueue();
        this.finish();
      }
    });
    this.report({ activity: CHECKING });
  }

  scan(name: string, visit: (chunk: ElementArray, first: number) => void): void {
    this.named(name).scan(visit);
  }

  write(name: string, write: Fill['write']): void {
    this.named(name).upload(write);
  }

  requireIntactGuards(culprit = 'The kernel'): void {
    for (const [name, array] of this.arrays) {
      const index = array.firstOverrun();
      if (index !== null) throw new WrongResult(`${culprit} wrote past the end of ${name}, at ${name}[${index}].`);
      const before = array.firstUnderrun();
      if (before !== null)
        throw new WrongResult(`${culprit} wrote before the start of ${name}, at ${name}[${before}].`);
    }
  }

  private named(name: string): DeviceArray {
    const array = this.arrays.get(name);
    if (!array) throw new Error(`The plan has no array "${name}".`);
    return array;
  }
}
