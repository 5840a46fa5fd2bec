import * as z from 'zod';
import { subjectSchema } from '../experiments/editor.ts';
import { paramsSchema } from '../workloads/workload.ts';

/** A call with this payload, and no answer unless it `gives` one. The answer is only a type, and is not checked. */
export function takes<Schema extends z.ZodType>(payload: Schema) {
  return { payload, gives: <Answer>() => ({ payload }) as { payload: Schema; answer: Answer } };
}

export const nothing = z.undefined();
export const run = z.string().min(1).max(100);
export const shortText = z.string().max(200);
export const oneCase = subjectSchema.extend({ params: paramsSchema });
