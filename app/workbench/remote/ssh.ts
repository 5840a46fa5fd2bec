import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { HostError, type HostSettings } from '../../model/devices/remote.ts';
import { APART, killGroup } from '../../system/children.ts';
import { findPrograms } from '../../system/programs.ts';
import { Channel } from './channel.ts';
import { explainEnd, routeFlags } from './explain.ts';
import type { Call, HostMessage } from './messages.ts';

const DEFAULT_SILENCE_SECONDS = 30;
const MAX_CONNECT_SECONDS = 10;
const LEAVING_MS = 2000;
const KEPT_ERRORS = 4000;

/** After this long without a sign of the other, each end gives the connection up. */
export function silenceSeconds(): number {
  const chosen = Number(process.env.WEIR_SSH_TIMEOUT);
  return chosen >= 1 && chosen <= 86_400 ? Math.ceil(chosen) : DEFAULT_SILENCE_SECONDS;
}

/** Host keys are checked as the user's SSH config says: no option here may weaken that. */
function argumentsFor(host: HostSettings): string[] {
  const options = {
    BatchMode: 'yes',
    ConnectTimeout: Math.min(MAX_CONNECT_SECONDS, silenceSeconds()),
    ClearAllForwardings: 'yes',
    // An existing master connection is still used. This one must not become the master, since Weir kills it.
    ControlMaster: 'no',
    RemoteCommand: 'none',
  };
  return [
    ...['-T', '-a', '-x'],
    ...Object.entries(options).flatMap(([name, value]) => ['-o', `${name}=${value}`]),
    ...routeFlags(host),
    ...['--', host.destination, 'sh'],
  ];
}

/** One `ssh` that runs one script. The script goes by standard input, so the login shell's quoting does not matter. */
export class SshSession {
  /** Rejects with a `HostError` once the connection is over, for whatever reason. */
  readonly ended: Promise<never>;
  readonly channel: Channel<HostMessage, Call>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exited: Promise<unknown>;

  constructor(host: HostSettings, script: string, onMessage: (message: HostMessage) => void, signal?: AbortSignal) {
    const program = process.env.WEIR_SSH || 'ssh';
    // Without a terminal, not even a jump host can ask a question.
    const child = spawn(findPrograms(program).at(0) ?? program, argumentsFor(host), {
      ...APART,
      env: { ...process.env, SSH_ASKPASS_REQUIRE: 'never' },
    });
    this.child = child;
    let [errors, hasAnswered] = ['', false];
    child.stderr.setEncoding('utf8').on('data', (text: string) => (errors = (errors + text).slice(-KEPT_ERRORS)));

    const { promise, reject } = Promise.withResolvers<never>();
    const cancel = (): void => end('Cancelled.');
    const end = (reason: string, advice?: string): void => {
      this.channel.close();
      signal?.removeEventListener('abort', cancel);
      child.stdin.destroy();
      killGroup(child);
      reject(new HostError(reason, advice));
    };
    this.ended = promise;
    this.exited = this.ended.catch(() => undefined);
    this.channel = new Channel([child.stdout, child.stdin], silenceSeconds(), {
      onMessage(message) {
        hasAnswered = true;
        onMessage(message);
      },
      onGarbled: () => end(`${host.name} sent a message that Weir cannot read, so the connection was given up.`),
      onSilence: () => end(`${host.name} has not answered for ${silenceSeconds()} s, so the connection was given up.`),
    });
    signal?.addEventListener('abort', cancel);
    child.on('error', ({ message }) => end(`Cannot start ${program} (${message}). Install the OpenSSH client.`));
    // A proxy command may keep the pipes open after ssh has gone.
    child.on('exit', () => setTimeout(() => child.emit('close', child.exitCode), LEAVING_MS).unref());
    child.on('close', (status) => end(...explainEnd(host, { status, errors, hasAnswered })));
    // The braces make the shell read the whole script first, so it does not consume the data that follows.
    child.stdin.write(`{\n${script}\nexit\n}\n`);
    if (signal?.aborted) cancel();
  }

  /** Sends the rest of the script's input. A failure shows as the end of the session. */
  async upload(source: AsyncIterable<Uint8Array>): Promise<void> {
    const { channel } = this;
    async function* watched(): AsyncIterable<Uint8Array> {
      for await (const chunk of source) {
        channel.noteLife();
        yield chunk;
      }
    }
    await pipeline(watched(), this.child.stdin).catch(() => this.child.stdin.destroy());
  }

  /** The other end stops its work when its input ends. */
  async close(): Promise<void> {
    this.child.stdin.end();
    await Promise.race([this.exited, sleep(LEAVING_MS, null, { ref: false })]);
    this.channel.close();
    killGroup(this.child);
  }
}
