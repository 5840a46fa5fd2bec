import type { ComputedOutputs } from '../../experiments/editor.ts';
import { outputViewSchema, type OutputPage } from '../../results/outputs.ts';
import { runRequestSchema } from '../../results/run.ts';
import { oneCase, takes } from '../takes.ts';

export const OUTPUT_CALLS = {
  computeOutputs: takes(oneCase.extend({ devices: runRequestSchema.shape.devices })).gives<ComputedOutputs>(),
  outputPage: takes(outputViewSchema).gives<OutputPage>(),
};
