import { Engine } from '../../app/engine/engine.ts';
import { firstCase } from '../../app/experiment/check/small-case.ts';
import { loadExperiment } from '../../app/workbench/experiments.ts';
import { project } from '../experiment/support.ts';
import { cpu, openSession } from '../support/devices.ts';

/** Gives a function that takes one round of an experiment in this process, and returns it with the facts learnt. */
export function roundsOf(source, spec, { device = cpu.device, sensors, session = openSession() } = {}) {
  const experiment = loadExperiment(project({ 'e.json': JSON.stringify({ source: 'k.cl', ...spec }), 'k.cl': source }));
  const engine = new Engine(session, device, sensors);
  const params = firstCase(experiment);
  const request = {
    ...{ ...cpu, device, params, workload: experiment.info.id, snapshot: experiment.snapshot },
    ...{ settled: null, clock: 'device', flushCache: false, roundSeconds: 0.001, saveOutputsTo: null },
  };
  return ({ edit = (text) => text, ...settings } = {}) => {
    const facts = {};
    const edited = edit(experiment.prepare(params, device).source);
    const round = engine.runRound({ ...request, source: edited, ...settings }, (learnt) =>
      Object.assign(facts, learnt),
    );
    return { ...facts, ...round, facts };
  };
}
