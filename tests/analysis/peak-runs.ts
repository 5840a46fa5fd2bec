// Made-up runs of `peak`, and of a workload that knows its bytes and flops.
import { peakInfo } from '../../app/workloads/peak/info.ts';
import { makeRun } from './runs.ts';

const launches = [{ kernel: 'k', global: [1], local: null }];

/** Each case is `{ seconds, bytes, flops, ... }` for one value of `type`. */
export function workRun(cases, options = {}) {
  const outcome = ({ type }) => {
    const { seconds = 1, flops = null } = cases[type];
    return { launches, metrics: flops ? { gflopsPerSecond: flops / seconds / 1e9 } : {}, seconds, ...cases[type] };
  };
  return makeRun({ id: 'work', axes: { type: Object.keys(cases) }, outcome, ...options });
}

/** `rates` maps `test`, or `test width`, to GFLOP/s or GB/s. */
export function peakRun(rates, { size = 'auto', noise = 0.002, ...options } = {}) {
  const outcome = ({ type }) => {
    const [test, width = 4] = type.split(' ');
    const [work, metric] = test.startsWith('fp') ? ['flops', 'gflopsPerSecond'] : ['bytes', 'gbPerSecond'];
    const params = { test, width: Number(width), ...(work === 'bytes' && { size }) };
    return {
      workload: 'peak',
      params,
      launches,
      noise,
      seconds: 1 / rates[type],
      [work]: 1e9,
      metrics: { [metric]: rates[type] },
    };
  };
  const request = { sweeps: [{ workload: 'peak', axes: {} }] };
  return makeRun({
    id: 'peak',
    axes: { type: Object.keys(rates) },
    outcome,
    workloads: [peakInfo],
    request,
    ...options,
  });
}
