// While another program runs under Weir, a signal for Weir is meant for that program.
import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { STOP_SIGNALS } from './signals.ts';

/** SIGUSR1 would start Node's debugger. */
const RELAYED = [...STOP_SIGNALS, 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'] as const;

/** Linux only. */
function standing(): { isForeground: boolean; leadsSession: boolean } {
  const [, , group, session, , foreground] = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return { isForeground: group === foreground, leadsSession: Number(session) === process.pid };
}

/** Until the child ends. Then the first signal to stop aborts `afterwards`, and the second ends Weir. */
export function relaySignals(child: ChildProcess, afterwards: AbortController): void {
  const echoes = new Set<NodeJS.Signals>();
  const relay = (signal: NodeJS.Signals): void => {
    const { isForeground, leadsSession } = standing();
    const isKey = signal === 'SIGINT' || signal === 'SIGQUIT';
    // The terminal has sent a key's signal to the program too.
    if (echoes.delete(signal) || (isKey && isForeground)) return;
    if (!isKey || !leadsSession) return void child.kill(signal);
    // The launcher gave Weir a session of its own. A terminal would reach the program's children too, so this does.
    echoes.add(signal);
    process.kill(0, signal);
  };
  const stop = (): void => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    afterwards.abort();
  };
  const handOver = (): void => {
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
    for (const signal of RELAYED) process.off(signal, relay);
  };
  for (const signal of RELAYED) process.on(signal, relay);
  // The program may die of a signal that Weir has been sent too, and has not handled yet.
  child.once('exit', () => setTimeout(handOver, 200).unref());
}
