import type { Metric } from '../model/workloads/workload.ts';

/** Work divided by the time. */
export function rate(id: string, label: string, unit: string): Metric {
  return { id, label, unit, better: 'higher', isRate: true };
}

/** A value that does not follow from the time, such as an error or a physical result. */
export function observed(id: string, label: string, unit = '', better: Metric['better'] = 'neither'): Metric {
  return { id, label, unit, better, isRate: false };
}

/** The engine computes these two from a plan's bytes and flops. */
export const BANDWIDTH = rate('gbPerSecond', 'Bandwidth', 'GB/s');
export const FLOP_RATE = rate('gflopsPerSecond', 'Arithmetic', 'GFLOP/s');

/** The 2-norm of the error over that of the reference. */
export const RMS_ERROR = observed('rmsError', 'RMS error', '', 'lower');

export const MAX_ERROR = observed('maxError', 'Relative error', '', 'lower');
