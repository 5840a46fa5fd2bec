// The device process: the only place where a driver is loaded.
import { BuildError, type Backend, type Runtime } from '../backends/backend.ts';
import { loadBackend } from '../backends/load.ts';
import { messageOf, Unsupported } from '../model/errors.ts';
import { WrongResult } from '../workloads/workload.ts';
import { Engine } from './engine.ts';
import type { Facts, Message, Reply, Request } from './protocol.ts';
import { dieWithParent } from './watchdog.ts';

let backend: Backend | undefined;
let engine: Engine | undefined;

const load = (runtime: Runtime): Backend => (backend ??= loadBackend(runtime));
const send = (message: Message): void => void process.send?.(message);
const report = (facts: Facts): void => send({ type: 'facts', facts });

function answer(request: Request): Reply {
  if (request.type === 'list') return { type: 'devices', devices: load(request.runtime).devices() };
  if (request.type === 'release') {
    engine?.releaseArrays();
    return { type: 'released' };
  }
  const { visit } = request;
  engine ??= new Engine(load(visit.runtime).open(visit.identity), visit.device);
  if (request.type === 'simulate') {
    engine.launchUnguarded(visit);
    return { type: 'simulated' };
  }
  return { type: 'round', round: engine.visit(visit, report) };
}

function failureOf(error: unknown): Reply {
  if (error instanceof BuildError) {
    report({ buildLog: error.log });
    // A kernel declines a compiler with `#error unsupported: reason`.
    const declined = /\bunsupported: (.*)/.exec(error.log);
    if (declined) return { type: 'failure', status: 'unsupported', message: declined[1] };
    const firstError = error.log.split('\n').find((line) => /\berror\b/i.test(line));
    return { type: 'failure', status: 'build-failed', message: firstError?.trim() ?? error.message };
  }
  const status = error instanceof Unsupported ? 'unsupported' : error instanceof WrongResult ? 'wrong' : 'failed';
  return { type: 'failure', status, message: messageOf(error) };
}

dieWithParent(Number(process.argv[2]));
process.on('message', (request: Request) => {
  try {
    send(answer(request));
  } catch (error) {
    send(failureOf(error));
  }
});
