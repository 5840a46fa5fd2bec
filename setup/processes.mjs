// Runs other programs so that they get each signal once and never outlive the launcher.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { basename } from 'node:path';
import { SetupError } from './messages.mjs';

/** @typedef {import('node:child_process').SpawnOptions} SpawnOptions */
/** @typedef {SpawnOptions & { abort?: AbortSignal }} StepOptions `abort` kills the step with its children. */

const posix = process.platform !== 'win32';

/** One Ctrl-C comes from the terminal and again from npm, within this time. */
const ECHO_MILLISECONDS = 250;

/**
 * Kills a process group when this process dies, even by SIGKILL, which closes the guard's pipe.
 * Windows needs none: Node's children there are in a job that ends with their parent.
 * @param {number} group
 * @returns {() => void} Dismisses the guard.
 */
function guard(group) {
  const script = 'read dismissed || kill -s KILL -- "-$0"';
  const shell = spawn('/bin/sh', ['-c', script, String(group)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  shell.stdin.on('error', () => {});
  return () => shell.stdin.end('\n');
}

/**
 * @param {number} pid
 * @param {NodeJS.Signals} signal
 */
function signalIfAlive(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended.
  }
}

/**
 * The child has a session of its own, so the terminal's signals reach it only through here.
 * @param {number} pid
 * @param {boolean} wholeGroup
 * @returns {() => NodeJS.Signals | undefined} Stops relaying, and names the signal that asked for an end.
 */
function relaySignals(pid, wholeGroup) {
  /** @type {{ signal: NodeJS.Signals, at: number } | undefined} */
  let last;
  /** @param {NodeJS.Signals} signal */
  const end = (signal) => {
    if (last?.signal === signal && performance.now() - last.at < ECHO_MILLISECONDS) return;
    last = { signal, at: performance.now() };
    // A Windows console has already told the child, which would be killed if this process ended first.
    if (posix) signalIfAlive(wholeGroup ? -pid : pid, signal);
  };
  const jobControl = {
    SIGWINCH: () => signalIfAlive(-pid, 'SIGWINCH'),
    SIGCONT: () => signalIfAlive(-pid, 'SIGCONT'),
    SIGTSTP: () => [-pid, process.pid].forEach((target) => signalIfAlive(target, 'SIGSTOP')),
  };
  const handlers = Object.entries({
    SIGINT: end,
    SIGHUP: end,
    ...(posix ? { SIGTERM: end, ...jobControl } : { SIGBREAK: end }),
  });
  for (const [signal, handler] of handlers) process.on(signal, handler);
  return () => {
    for (const [signal, handler] of handlers) process.off(signal, handler);
    return last?.signal;
  };
}

/**
 * @typedef {object} Ending
 * @property {number} status As a shell would give it.
 * @property {string} stdout
 * @property {string} stderr
 * @property {NodeJS.Signals | null} killedBy
 * @property {NodeJS.Signals | undefined} askedToEndBy
 */

/**
 * @param {string} program
 * @param {readonly string[]} args
 * @param {StepOptions & { wholeGroup: boolean }} options
 * @returns {Promise<Ending>}
 */
function supervise(program, args, { wholeGroup, abort, ...options }) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { ...options, detached: posix });
    child.on('error', (error) => reject(new SetupError(`Cannot start ${program}: ${error.message}`)));
    if (child.pid === undefined) return;
    // First, since starting the guard takes long enough for a Ctrl-C to go unheard.
    const stopRelaying = relaySignals(child.pid, wholeGroup);
    const dismissGuard = posix ? guard(child.pid) : undefined;
    const { pid } = child;
    const kill = () => signalIfAlive(posix ? -pid : pid, 'SIGKILL');
    if (abort?.aborted) kill();
    abort?.addEventListener('abort', kill);
    const output = { stdout: '', stderr: '' };
    child.stdout?.setEncoding('utf8').on('data', (/** @type {string} */ text) => (output.stdout += text));
    child.stderr?.setEncoding('utf8').on('data', (/** @type {string} */ text) => (output.stderr += text));
    child.on('close', (code, killedBy) => {
      dismissGuard?.();
      abort?.removeEventListener('abort', kill);
      const status = killedBy ? 128 + constants.signals[killedBy] : (code ?? 1);
      resolve({ ...output, status, killedBy, askedToEndBy: stopRelaying() });
    });
  });
}

/**
 * Gives the terminal to the program that the user asked for, which stops its own children.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {SpawnOptions} [options]
 */
export async function handOver(program, args, options) {
  return (await supervise(program, args, { stdio: 'inherit', ...options, wholeGroup: false })).status;
}

/**
 * Runs one step of a longer job. Ctrl-C ends the job, rather than letting it go on to its next step or fallback.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {StepOptions} [options] Output is collected unless `stdio` says otherwise.
 */
export async function attempt(program, args, options) {
  const ending = await supervise(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options, wholeGroup: true });
  if (ending.askedToEndBy) process.exit(128 + constants.signals[ending.askedToEndBy]);
  return ending;
}

/**
 * Runs a step that must succeed and gives its standard output. The end of its chatter is shown only if it fails.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {StepOptions & { what?: string }} [options]
 */
export async function step(program, args, { what = basename(program), ...options } = {}) {
  const { status, stdout, stderr } = await attempt(program, args, options);
  if (status === 0) return stdout;
  const tail = (stderr.trim() || stdout.trim()).split('\n').slice(-15).join('\n  ');
  throw new SetupError(`${what} failed with status ${status}${tail ? `:\n  ${tail}` : '.'}`);
}
