import { z } from 'zod';

export const timelineSchema = z.object({});
export type Timeline = z.infer<typeof timelineSchema>;
