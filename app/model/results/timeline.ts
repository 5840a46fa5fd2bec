import * as z from 'zod';

export const MAX_TRACED_COMMANDS = 200;

export const LANES = { host: 'Host', main: 'Main queue', side: 'Side queue' };

export const COMMAND_KINDS = {
  kernel: 'Kernel',
  upload: 'Upload',
  download: 'Download',
  copy: 'Copy on the device',
  graph: 'Graph',
  wait: 'Host waits',
  host: 'Host works',
};

/** Nanoseconds from the first call. */
const instant = z.number().nonnegative().max(1e15);

const commandSchema = z.object({
  name: z.string(),
  kind: z.enum(['kernel', 'upload', 'download', 'copy', 'graph', 'wait', 'host']),
  lane: z.enum(['host', 'main', 'side']),
  /** The host's call that issued it. */
  called: instant,
  returned: instant,
  /** Null for the host's own commands, and on CUDA, which does not tell. */
  queued: instant.nullable(),
  submitted: instant.nullable(),
  started: instant,
  ended: instant,
});
export type TracedCommand = z.infer<typeof commandSchema>;

/** One sample, or its start, run with an event on every command. */
export const timelineSchema = z.object({
  commands: z
    .array(commandSchema)
    .min(1)
    .max(MAX_TRACED_COMMANDS + 1),
  /** Whether the sample has more commands than these. */
  isPartial: z.boolean(),
  /** Taken from the run that was checked, since another would take too long. It may include compiling. */
  isFirstRun: z.boolean(),
});
export type Timeline = z.infer<typeof timelineSchema>;

export function spanOf({ commands }: Timeline): number {
  return Math.max(1, ...commands.map(({ returned, ended }) => Math.max(returned, ended)));
}

/** A command's life, from the first of its times that is known. */
export function stagesOf({
  queued,
  submitted,
  started,
  ended,
}: TracedCommand): { name: 'queued' | 'submitted' | 'running'; from: number; to: number }[] {
  return [
    ...(queued === null ? [] : [{ name: 'queued' as const, from: queued, to: submitted ?? started }]),
    ...(submitted === null ? [] : [{ name: 'submitted' as const, from: submitted, to: started }]),
    { name: 'running', from: started, to: ended },
  ];
}
