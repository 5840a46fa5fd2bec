// Keys of an experiment file that the command line gives instead. They are kept as typed, and travel with the run.
import * as z from 'zod';

export const FLAG_NAMES = [
  '-I',
  '-D',
  '--kernel',
  '--arg',
  '--global',
  '--local',
  '--grid',
  '--block',
  '--expect',
] as const;
export const MAX_FLAGS = 1000;
export const MAX_FLAG_LENGTH = 20_000;

/** Paths in `text` are absolute. */
const flagSchema = z.strictObject({ name: z.enum(FLAG_NAMES), text: z.string().max(MAX_FLAG_LENGTH) });
export const flagsSchema = z.array(flagSchema).max(MAX_FLAGS);
export type Flag = z.infer<typeof flagSchema>;

/** A flag has no lines, so its place has line 0. */
export const isInFlag = ({ line }: { line: number }): boolean => line === 0;

export const flagWords = (flags: Flag[] = []): string[] => flags.flatMap(({ name, text }) => [name, text]);
