import { z } from 'zod';
import { hostSettingsSchema, type RemoteHost } from '../devices/remote.ts';

const name = z.string().min(1).max(100);

export const remotePayloadSchemas = {
  hosts: z.undefined(),
  /** The window names no command to run there. */
  addHost: hostSettingsSchema.pick({ name: true, destination: true, port: true, folder: true }),
  refreshHost: name,
  removeHost: name,
  /** These take a run's id. */
  collect: name,
  resubmit: name,
};

export interface RemoteAnswers {
  hosts: RemoteHost[];
}
