import * as z from 'zod';
import { outputViewSchema, type OutputPage, type Preview } from '../../results/outputs.ts';
import { runRequestSchema } from '../../results/run.ts';
import { oneCase, run, takes } from '../takes.ts';

export const OUTPUT_CALLS = {
  computeOutputs: takes(
    oneCase.extend({ devices: runRequestSchema.shape.devices, against: z.object({ run }).optional() }),
  ).gives<Preview>(),
  outputPage: takes(outputViewSchema).gives<OutputPage>(),
};
