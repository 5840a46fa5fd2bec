import type { Metric } from '../model/workloads/workload.ts';

/** The engine computes these two from a plan's bytes and flops. */
export const BANDWIDTH: Metric = {
  id: 'gbPerSecond',
  label: 'Bandwidth',
  unit: 'GB/s',
  better: 'higher',
  isRate: true,
};
export const FLOP_RATE: Metric = {
  id: 'gflopsPerSecond',
  label: 'Arithmetic',
  unit: 'GFLOP/s',
  better: 'higher',
  isRate: true,
};

/** The 2-norm of the error over that of the reference. */
export const RMS_ERROR: Metric = { id: 'rmsError', label: 'RMS error', unit: '', better: 'lower', isRate: false };

export const MAX_ERROR: Metric = { id: 'maxError', label: 'Relative error', unit: '', better: 'lower', isRate: false };
