import { randomBytes } from 'node:crypto';
import { ZEROS } from '../../arrays/fill.ts';
import type { ArraySpec, Command, DeviceArrays, Plan, Recipe, Step } from '../../plan/workload.ts';
import type { PipelineParams } from './info.ts';

interface Setting extends Pick<Recipe, 'source' | 'options'> {
  /** The table is read from the program's own constant array, not through a parameter. */
  hasSymbol: boolean;
  groupFor(kernel: string, items: number): number[];
}

const FINISH: Command = { do: 'finish' };

/** Every sample compiles the same tables, so a kernel with a random name is added to defeat the drivers' caches. */
function bake(arrays: DeviceArrays, source: string): string {
  const values: string[] = [];
  arrays.scan('table', (chunk) => values.push(`${chunk.join('u,')}u`));
  const novelty = `__kernel void novel_${randomBytes(8).toString('hex')}(__global uint *x) { *x = 0; }`;
  return `#define BAKED ${values.join()}\n${source}\n${novelty}\n`;
}

function iterationOf({ route, entries, items }: PipelineParams, setting: Setting): Command[] {
  const { source, options, hasSymbol } = setting;
  const step = (kernel: string, count: number, args: string[]): Step => ({
    kernel,
    args,
    global: [count],
    local: setting.groupFor(kernel, count),
  });
  const produce = (table: string): Step => step('produce', entries, [table, 'iteration']);
  const consume = (...table: string[]): Step =>
    step('consume', items, ['totals', 'iteration', ...(hasSymbol ? [] : table)]);
  const copy = (from: string, to: string): Command => ({
    do: 'copy',
    from,
    to,
    byteOffset: 0,
    bytes: 4 * entries,
    queue: 'main',
  });
  const constants = hasSymbol ? 'fixed_table' : 'constants';
  switch (route) {
    case 'global':
    case 'constant':
      return [produce(hasSymbol ? constants : 'table'), consume('table')];
    case 'copy':
      return [produce('table'), copy('table', constants), consume(constants)];
    case 'host':
      return [produce('table'), copy('table', 'hostTable'), FINISH, copy('hostTable', constants), consume(constants)];
    case 'recompile':
      return [produce('table'), { do: 'compile', source: (arrays) => bake(arrays, source), options, step: consume() }];
  }
}

function loopOf(iteration: Command[], { iterations, sync, batch = 1 }: PipelineParams): Command[] {
  const repeat = (times: number, body: Command[]): Command[] => (times > 0 ? [{ do: 'repeat', times, body }] : []);
  const inBatches = (batchOf: (body: Command[]) => Command[]): Command[] => [
    ...repeat(Math.floor(iterations / batch), batchOf(repeat(batch, iteration))),
    ...(iterations % batch > 0 ? batchOf(repeat(iterations % batch, iteration)) : []),
  ];
  if (sync === 'batch') return inBatches((body) => [...body, FINISH]);
  if (sync === 'graph') return inBatches((body) => [{ do: 'replay', body }]);
  return repeat(iterations, sync ? [...iteration, { do: sync }] : iteration);
}

export function planLoop(params: PipelineParams, setting: Setting): Pick<Plan, 'arrays' | 'steps'> {
  const table: ArraySpec = { type: 'uint', shape: [params.entries], use: 'scratch' };
  return {
    arrays: {
      totals: { type: 'uint', shape: [params.items], use: 'inout', fill: ZEROS },
      iteration: { type: 'uint', shape: [1], use: 'inout', fill: ZEROS },
      // A guard zone would count against the device's constant memory.
      table: { ...table, guards: params.route === 'constant' ? 'none' : 'after' },
      constants: { ...table, guards: 'none' },
      hostTable: { ...table, place: 'pageable' },
    },
    steps: loopOf(iterationOf(params, setting), params),
  };
}
