// The device process: the only place where a driver is loaded.
import { readFileSync } from 'node:fs';
import type { Backend, Runtime, Session } from '../backends/backend.ts';
import { loadBackend } from '../backends/load.ts';
import { addToPhase, inPhase, logPhases } from '../system/phases.ts';
import { allowThreads } from '../system/threads.ts';
import { buildAhead, buildOnly } from './build-only.ts';
import { CaseSetup } from './case-setup.ts';
import { Engine } from './engine.ts';
import { Observer } from './explain/observe.ts';
import { countTraffic, launchProfiled, PROFILED_FLAG, type ProfiledRequest } from './explain/profile.ts';
import { untimedCase } from './explain/untimed-case.ts';
import { failureOf } from './failure.ts';
import type { Facts, Message, Reply, Request, RoundRequest } from './protocol.ts';
import { dieWithParent } from './watchdog.ts';

let backend: Backend | undefined;
let session: Session | undefined;
let engine: Engine | undefined;

const load = (runtime: Runtime): Backend => (backend ??= inPhase('starting', () => loadBackend(runtime)));
const send = (message: Message): void => void process.send?.(message);
const report = (facts: Facts): void => send({ type: 'facts', facts });

function answer(request: Request): Reply {
  if (request.type === 'list') return { type: 'devices', devices: load(request.runtime).devices() };
  if (request.type === 'release') {
    if (request.isLast) engine?.cases.endRun();
    else engine?.cases.pool.release();
    return { type: 'released' };
  }
  const { runtime, identity } = request;
  if (request.type === 'count') return { type: 'counted', counters: countTraffic(load(runtime), request) };
  session ??= inPhase('starting', () => load(runtime).open(identity));
  if (request.type === 'build') return { type: 'built', ...buildOnly(session, request) };
  if (request.type === 'build-ahead') return { type: 'built-ahead', ...buildAhead(session, request) };
  const ready = (engine ??= new Engine(session, request.device, load(runtime).sensors(identity)));
  return ready.cases.spareRoom.yieldingTo(() => answerWith(ready, request));
}

function answerWith(engine: Engine, request: Extract<Request, RoundRequest>): Reply {
  if (request.type === 'check-other-inputs')
    return { type: 'other-inputs', ...engine.checkOtherInputs(request, report) };
  if (request.type === 'paired-round') return { type: 'paired-round', ...engine.runPairedRound(request, report) };
  if (request.type === 'compare-outputs') return { type: 'outputs', change: engine.compareOutputs(request, report) };
  if (request.type === 'observe') {
    const observer = new Observer(untimedCase(engine.cases, request, report), request.hardware, report);
    return { type: 'observed', observation: observer.observe(request.capability) };
  }
  if (request.type === 'simulate') {
    engine.launchUnguarded(request, report);
    return { type: 'simulated' };
  }
  if (request.preview) {
    const mismatch = engine.preview(request, report);
    return { type: 'previewed', mismatch, mayHaveStrayed: mismatch !== null };
  }
  return { type: 'round', round: engine.runRound(request, report) };
}

function serve(): void {
  dieWithParent(Number(process.argv[2]));
  addToPhase('starting', process.uptime());
  process.on('message', (request: Request) => {
    let reply: Reply;
    try {
      reply = inPhase('planning', () => answer(request));
    } catch (error) {
      reply = failureOf(error, report, 'device' in request ? request.device : undefined);
    }
    logPhases();
    send(reply);
  });
}

function launchForProfiler(request: ProfiledRequest): void {
  const opened = load(request.runtime).open(request.identity);
  launchProfiled(
    untimedCase(new CaseSetup(opened, request.device), request, () => undefined),
    request,
  );
  process.exit();
}

allowThreads();
if (process.argv[2] === PROFILED_FLAG) launchForProfiler(JSON.parse(readFileSync(0, 'utf8')) as ProfiledRequest);
else serve();
