import { ZEROS } from '../../arrays/fill.ts';
import { WrongResult } from '../../model/errors.ts';
import { kernelSource } from '../../plan/source.ts';
import type { Checked, DeviceArrays, Plan, Recipe, Step } from '../../plan/workload.ts';

const LAUNCHES = 500;

function checkCount(arrays: DeviceArrays): Checked {
  arrays.scan('launches', ([count]) => {
    if (count !== LAUNCHES) throw new WrongResult(`The kernel counted ${count} launches; expected ${LAUNCHES}.`);
  });
  return { metrics: {} };
}

export function prepareLaunch(test: 'launch' | 'enqueue'): Recipe {
  const step: Step = { kernel: 'count_launch', args: ['launches'], global: [1], local: [1] };
  const steps: Plan['steps'] =
    test === 'launch'
      ? [{ do: 'repeat', times: LAUNCHES, body: [step, { do: 'finish' }] }]
      : [{ do: 'repeat', times: LAUNCHES, body: [step] }, { do: 'finish' }];
  return {
    source: kernelSource('peak/launch.cl'),
    options: [],
    plan: () => ({
      arrays: { launches: { type: 'uint', shape: [1], use: 'inout', fill: ZEROS } },
      steps,
      repeats: LAUNCHES,
      ignoresCache: true,
      check: checkCount,
    }),
  };
}
