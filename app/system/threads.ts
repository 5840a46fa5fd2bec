// Shares the host's work among its cores. A call returns once every thread is idle again, so none disturbs a sample.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { unlessThrown } from '../model/errors.ts';
import { packageRoot } from './paths.ts';
import { isPortable, pack, unpack } from './portable.ts';

/** Beyond this, memory and the link to the card are the limit. */
export const MAX_THREADS = 16;
export const THREAD_COUNT = Math.min(availableParallelism(), MAX_THREADS);

/** Less work than this is done before the others have woken. */
const WORTH_WAKING_MS = 1;
/** The threads are started once this much work could have been shared, which is about what starting takes. */
const WORTH_STARTING_MS = 100;
const START_TIMEOUT_MS = 60_000;
const COLLECT_AFTER_BYTES = 2 ** 26;

/** Places in the counters that all threads share. */
const [NEXT_PIECE, BUSY_THREADS] = [0, 1];

type Job<Result> = (piece: number) => Result;
/** Without a job, a thread collects its garbage. */
type Order = { job: unknown; pieces: number } | null;
type Answer<Result> = { results: [piece: number, result: Result][]; left: number[] } | { fault: Error };

export interface ThreadData {
  port: MessagePort;
  counters: Int32Array;
}

const counters = new Int32Array(new SharedArrayBuffer(8));
let isAllowed = false;
let ports: MessagePort[] | undefined;
/** A piece of a job may start one of its own, which stays on its thread. */
let isInJob = false;
/** What `alongside` has left for the main thread to do during the next shared job. */
let chore: (() => void) | null = null;
let unsharedMs = 0;
let uncollectedBytes = 0;

function awaitIdle(timeoutMs = Infinity): void {
  for (let busy; (busy = Atomics.load(counters, BUSY_THREADS)) > 0;)
    if (Atomics.wait(counters, BUSY_THREADS, busy, timeoutMs) === 'timed-out')
      throw new Error("Weir's threads for checking did not start.");
}

/** A system that allows no more threads leaves the work to those that it has allowed. */
function start(): MessagePort[] {
  const started = Array.from({ length: THREAD_COUNT - 1 }).flatMap(() => {
    const { port1, port2: port } = new MessageChannel();
    const workerData: ThreadData = { port, counters };
    const options = { workerData, transferList: [port], execArgv: [] };
    const worker = unlessThrown(() => new Worker(join(packageRoot, 'dist', 'thread.js'), options), null);
    worker?.unref();
    return worker ? port1 : [];
  });
  // Each counts itself off once it is ready, which may have happened already.
  Atomics.add(counters, BUSY_THREADS, started.length);
  return started;
}

/** Only a device process may wait for threads: the workbench must go on answering its window. */
export function allowThreads(): void {
  isAllowed = true;
}

/** Has every other thread follow the order while this one does `meanwhile`. */
function withOthers<Result>(others: MessagePort[], order: Order, meanwhile: () => void): Answer<Result>[] {
  awaitIdle(START_TIMEOUT_MS);
  Atomics.store(counters, BUSY_THREADS, others.length);
  for (const port of others) port.postMessage(order);
  const answers: Answer<Result>[] = [];
  try {
    meanwhile();
  } finally {
    awaitIdle();
    answers.push(...others.map((port) => receiveMessageOnPort(port)?.message as Answer<Result>));
  }
  return answers;
}

function takePieces<Result>(job: Job<Result>, pieces: number, shared: Int32Array): Answer<Result> {
  const answer = { results: [] as [number, Result][], left: [] as number[] };
  isInJob = true;
  for (let piece; (piece = Atomics.add(shared, NEXT_PIECE, 1)) < pieces;) {
    try {
      answer.results.push([piece, job(piece)]);
    } catch {
      answer.left.push(piece);
    }
  }
  isInJob = false;
  return answer;
}

/** Lets the threads start while this one does something else, which must not be sampling on a CPU. */
export function expectWork(seconds: number): void {
  if (isAllowed && 1000 * seconds > WORTH_STARTING_MS) ports ??= start();
}

function doChore(): void {
  const taken = chore;
  chore = null;
  taken?.();
}

/** Does both. If `work` is shared among the threads, this one does `own` while the others begin. */
export function alongside(own: () => void, work: () => void): void {
  doChore();
  chore = own;
  try {
    work();
    doChore();
  } finally {
    chore = null;
  }
}

function share<Result>(job: Job<Result>, results: Result[], pieces: number): Result[] {
  const answers: Answer<Result>[] = [];
  ports ??= start();
  Atomics.store(counters, NEXT_PIECE, results.length);
  const own = (): void => {
    doChore();
    answers.push(takePieces(job, pieces, counters));
  };
  answers.push(...withOthers<Result>(ports, { job: pack(job), pieces }, own));
  results.length = pieces;
  const left = answers.flatMap((answer) => {
    if ('fault' in answer) throw answer.fault;
    for (const [piece, result] of answer.results) results[piece] = result;
    return answer.left;
  });
  for (const piece of left.sort((a, b) => a - b)) results[piece] = job(piece);
  return results;
}

/**
 * Gives the job's result for each piece, in order. A job that is short or not portable stays on this thread. A piece that
 * throws is done again here, so the error is that of the first such piece.
 */
export function inParallel<Result>(job: Job<Result>, pieces: number): Result[] {
  const results: Result[] = [];
  const canShare = isAllowed && THREAD_COUNT > 1 && !isInJob && pieces > 2 && isPortable(job);
  const started = performance.now();
  while (results.length < pieces) {
    results.push(job(results.length));
    if (!canShare) continue;
    const spent = performance.now() - started;
    const expected = (spent / results.length) * (pieces - results.length);
    // The first pieces run before the job is compiled well, so only a long start is believed.
    const isWorthStarting =
      expected > WORTH_STARTING_MS ? spent > WORTH_STARTING_MS / 8 : unsharedMs + spent > WORTH_STARTING_MS;
    const isWorthIt = expected > WORTH_WAKING_MS && (ports !== undefined || isWorthStarting);
    if (isWorthIt) return share(job, results, pieces);
  }
  if (canShare && performance.now() - started > WORTH_WAKING_MS) unsharedMs += performance.now() - started;
  return results;
}

let collect: (() => void) | undefined;

function collectGarbage(): void {
  if (!collect) setFlagsFromString('--expose-gc');
  (collect ??= runInNewContext('gc') as () => void)();
}

/** Memory that all threads see. V8 does not count it when it decides to collect garbage, so this does. */
export function sharedBytes(bytes: number): SharedArrayBuffer {
  if (!isInJob && uncollectedBytes > 0 && uncollectedBytes + bytes > COLLECT_AFTER_BYTES) {
    withOthers(ports ?? [], null, collectGarbage);
    uncollectedBytes = 0;
  }
  uncollectedBytes += bytes;
  return new SharedArrayBuffer(bytes);
}

/** The life of one of the other threads. */
export function serve({ port, counters: shared }: ThreadData): void {
  const rest = (): void => {
    if (Atomics.sub(shared, BUSY_THREADS, 1) === 1) Atomics.notify(shared, BUSY_THREADS);
  };
  port.on('message', (order: Order) => {
    isInJob = true;
    try {
      if (!order) collectGarbage();
      port.postMessage(order && takePieces(unpack(order.job) as Job<unknown>, order.pieces, shared));
    } catch (fault) {
      port.postMessage({ fault });
    }
    rest();
  });
  rest();
}
