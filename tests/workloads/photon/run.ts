import { runCase } from '../../support/devices.ts';

/** The quickest variant on a CPU. Problems share its build. */
export function simulate(params, settings) {
  return runCase('photon', { vector: 'packet8', photons: 20_000, ...params }, settings);
}

export const replace = (from, to) => ({ edit: (source) => source.replace(from, to) });
