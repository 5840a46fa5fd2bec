import type { SimulationReport } from '../../experiments/experiment.ts';
import { nothing, oneCase, takes } from '../takes.ts';

export const MEMORY_CHECK_CALLS = {
  simulate: takes(oneCase).gives<SimulationReport>(),
  /** `simulate` then answers with what it has found so far. */
  cancelSimulation: takes(nothing),
};
