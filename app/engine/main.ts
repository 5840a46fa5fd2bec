// The device process: the only place where a driver is loaded.
import type { Backend, Runtime } from '../backends/backend.ts';
import { loadBackend } from '../backends/load.ts';
import { Engine } from './engine.ts';
import { failureOf } from './failure.ts';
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
  const { runtime, identity, device } = request;
  engine ??= new Engine(load(runtime).open(identity), device, load(runtime).sensors(identity));
  if (request.type === 'check-other-inputs')
    return { type: 'other-inputs', ...engine.checkOtherInputs(request, report) };
  if (request.type === 'simulate') {
    engine.launchUnguarded(request);
    return { type: 'simulated' };
  }
  return { type: 'round', round: engine.runRound(request, report) };
}

dieWithParent(Number(process.argv[2]));
process.on('message', (request: Request) => {
  try {
    send(answer(request));
  } catch (error) {
    send(failureOf(error, report));
  }
});
