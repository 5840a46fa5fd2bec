import * as z from 'zod';
import { InputError } from '../errors.ts';
import type { Device } from './device.ts';

const text = z.string().min(1).max(4096);

export const hostSchema = z.object({
  name: z.string(),
  os: z.string(),
  cpu: z.string(),
  cores: z.number(),
  memoryBytes: z.number(),
});
export type Host = z.infer<typeof hostSchema>;

/** How to reach a machine. Keys, users and jump hosts stay in the user's own SSH config. */
export const hostSettingsSchema = z.object({
  name: z.string().max(4096),
  /** `user@host`, or a name from the SSH config. */
  destination: z.string().max(4096),
  port: z.number().int().min(1).max(65_535).optional(),
  sshConfig: text.optional(),
  /** Where Weir keeps its files there. */
  folder: text.optional(),
  /** A line for `sh` that runs there first, such as `module load cuda`. */
  setup: text.optional(),
  /** A Weir that is installed there, in place of a copy of this one. */
  weir: text.optional(),
});
export type HostSettings = z.infer<typeof hostSettingsSchema>;

/** A host as it was when Weir last reached it. */
export interface RemoteHost extends HostSettings {
  id: string;
  seenAt: string;
  machine: Host;
  devices: Device[];
  /** Why the latest try failed, if it did. */
  problem: string | null;
}

/** Another machine is out of reach or cannot go on. No case is at fault, so its run can be resumed. */
export class HostError extends InputError {
  /** The message without its advice, which may suit only the terminal or only the window and so is not stored. */
  readonly reason: string;

  constructor(reason: string, advice = '') {
    super(`${reason} ${advice}`.trim());
    this.reason = reason;
  }
}

/** For a run's summary, whose devices have only ids and names. */
export function hostInId(deviceId: string): string | undefined {
  return /@(.+)$/.exec(deviceId)?.[1];
}
