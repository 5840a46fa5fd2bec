import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseExactNpy } from '../../app/arrays/files/npy.ts';
import { Engine } from '../../app/engine/engine.ts';
import { firstCase } from '../../app/experiment/check/small-case.ts';
import { loadExperiment } from '../../app/workbench/experiments.ts';
import { project } from '../experiment/support.ts';
import { tempHome } from '../support/cli.ts';
import { cpu, openSession } from '../support/devices.ts';

const engines = new Map();

/** An experiment whose source is this text. */
export const loadBrook = (source, spec) =>
  loadExperiment(project({ 'e.json': JSON.stringify({ source: 'k.br', ...spec }), 'k.br': source }));

/** One checked round in this process, with the generated source edited. Gives the engine's facts and the outputs. */
export function runBrook(source, spec, chosen = {}, { edit, target = cpu } = {}) {
  const experiment = loadBrook(source, spec);
  const params = { ...firstCase(experiment), ...chosen };
  experiment.validate(params);
  const generated = experiment.prepare(params, target.device).source;
  if (edit && edit(generated) === generated) throw new Error('The edit changes nothing.');
  if (!engines.has(target)) engines.set(target, new Engine(openSession(target), target.device));
  const [folder, facts] = [tempHome(), {}];
  const order = {
    ...target,
    workload: experiment.info.id,
    snapshot: experiment.snapshot,
    params,
    settled: null,
    clock: 'device',
  };
  engines.get(target).runRound(
    {
      ...order,
      source: edit ? edit(generated) : generated,
      flushCache: false,
      roundSeconds: 0,
      saveOutputsTo: folder,
    },
    (learnt) => Object.assign(facts, learnt),
  );
  const arrays = readdirSync(folder).map((name) => [
    name.replace('.npy', ''),
    parseExactNpy(readFileSync(join(folder, name)), name),
  ]);
  return {
    ...facts,
    checked: facts.checkedAgainst !== 'nothing',
    outputs: Object.fromEntries(arrays.map(([name, { data }]) => [name, Array.from(data)])),
    shapes: Object.fromEntries(arrays.map(([name, { shape }]) => [name, shape])),
  };
}

export const series = (length, value) => Array.from({ length }, (_, k) => value(k));
export const stream = (shape, fill) => ({ shape, fill });
