import { z } from 'zod';

export const tracePayloadSchemas = {
  saveTrace: z.object({ run: z.string().min(1).max(100), index: z.number().int().nonnegative() }),
};

export interface TraceAnswers {
  /** The file's name, or null where the user dismissed the dialog. */
  saveTrace: string | null;
}
