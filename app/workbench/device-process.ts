import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { CHECKING, type Facts, type Message, type Reply, type Request } from '../engine/protocol.ts';
import { packageRoot } from '../system/paths.ts';
import { deviceNode } from './node.ts';

export interface Listener {
  onFacts?(facts: Facts): void;
  /** What kernels and the driver print. It never reaches Weir's own output. */
  onOutput?(text: string, isStdout: boolean): void;
}

/** A device process, here or on another machine. */
export type Asker = Pick<DeviceProcess, 'ask' | 'stop' | 'busySeconds'>;
export type OpenProcess = (env: NodeJS.ProcessEnv) => Asker;

const SIGNAL_MEANINGS: Partial<Record<NodeJS.Signals, string>> = {
  SIGSEGV: 'a bad memory access',
  SIGBUS: 'a bad memory access',
  SIGILL: 'an illegal instruction',
  SIGFPE: 'an arithmetic fault',
  SIGABRT: 'the driver aborted',
  SIGKILL: 'killed from outside, perhaps for lack of memory',
};

function describeExit(code: number | null, signal: NodeJS.Signals | null): string {
  if (!signal) return `exit status ${code}`;
  return SIGNAL_MEANINGS[signal] ? `${signal}, ${SIGNAL_MEANINGS[signal]}` : signal;
}

/** The whole group, so that a linker that the driver started goes too. */
export function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}

/** A child that holds one driver. It starts when asked something, and again after it has died. */
export class DeviceProcess {
  /** How long the last question took. */
  busySeconds = 0;
  private child: ChildProcess | null = null;
  private closed: Promise<void> = Promise.resolve();
  private listener: Listener = {};
  private settle: ((reply: Reply) => void) | null = null;
  private activity = '';
  private timer: NodeJS.Timeout | undefined;
  private readonly env: NodeJS.ProcessEnv;

  /** `env` holds settings for the driver. */
  constructor(env: NodeJS.ProcessEnv = {}) {
    this.env = env;
  }

  /** Never rejects: a crash, a timeout and a cancel are failures like any other. */
  async ask(
    request: Request,
    limits: { timeoutSeconds: number; signal?: AbortSignal },
    listener: Listener = {},
  ): Promise<Reply> {
    const { timeoutSeconds, signal } = limits;
    const cancelled: Reply = { type: 'failure', status: 'cancelled', message: 'Cancelled.' };
    if (signal?.aborted) return cancelled;
    this.listener = listener;
    this.activity = 'starting';
    const started = performance.now();

    const replied = new Promise<Reply>((resolve) => (this.settle = resolve));
    const cancel = (): void => this.settle?.(cancelled);
    this.timer = setTimeout(() => {
      if (this.activity === CHECKING) return;
      const message = `It was still ${this.activity} after ${timeoutSeconds} s, and was stopped.`;
      this.settle?.({ type: 'failure', status: 'timed-out', message });
    }, timeoutSeconds * 1000);
    signal?.addEventListener('abort', cancel);
    // A failed send means that the child is dying, and its close event says how.
    (this.child ??= this.start()).send(request, () => undefined);

    const reply = await replied;
    this.busySeconds = (performance.now() - started) / 1000;
    this.settle = null;
    clearTimeout(this.timer);
    signal?.removeEventListener('abort', cancel);
    // After most failures the driver's state is in doubt: a stray write may have hit anything.
    if (reply.type === 'failure' && reply.status !== 'build-failed') await this.stop();
    // Output travels on other pipes than the reply, and may be just behind it.
    else await new Promise(setImmediate);
    return reply;
  }

  /** Kills it outright: a driver that is busy or broken cannot be asked to leave. */
  async stop(): Promise<void> {
    const { child } = this;
    this.child = null;
    if (!child) return;
    killGroup(child);
    // A process stuck in a kernel-mode driver can outlive the signal for a while.
    await Promise.race([this.closed, new Promise((resolve) => setTimeout(resolve, 500).unref())]);
  }

  private start(): ChildProcess {
    const child = fork(join(packageRoot, 'dist', 'device.js'), [String(process.pid)], {
      execPath: deviceNode(),
      execArgv: [],
      env: { ...process.env, ...this.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      // In a group of its own, Ctrl-C in a terminal reaches Weir alone and does not look like a crash.
      detached: process.platform !== 'win32',
    });
    const died = (cause: string): void => {
      if (this.child !== child) return;
      this.child = null;
      this.settle?.({
        type: 'failure',
        status: 'crashed',
        message: `The device process died while ${this.activity} (${cause}).`,
      });
    };
    this.closed = new Promise((resolve) => child.on('close', () => resolve()));
    child.on('close', (code, signal) => died(describeExit(code, signal)));
    if (process.platform !== 'win32') child.on('exit', () => killGroup(child));
    child.on('error', (error) => died(error.message));
    child.on('message', (message: Message) => {
      if (this.child !== child) return;
      if (message.type !== 'facts') return this.settle?.(message);
      this.activity = message.facts.activity ?? this.activity;
      this.timer?.refresh();
      this.listener.onFacts?.(message.facts);
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => this.listener.onOutput?.(text, stream === child.stdout));
    }
    return child;
  }
}
