import type { SimulationReport } from '../../experiments/experiment.ts';
import { oneCase, takes } from '../takes.ts';

export const MEMORY_CHECK_CALLS = {
  simulate: takes(oneCase).gives<SimulationReport>(),
};
