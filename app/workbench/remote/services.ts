import { rmSync } from 'node:fs';
import { slurmServices } from '../slurm/slurm-services.ts';
import { deviceServices } from './device-services.ts';
import { fileServices } from './file-services.ts';
import type { Notice } from './messages.ts';

/** What Weir does on a machine for another Weir, with its files in `folder`. Arguments and answers are JSON. */
export function openServices(folder: string) {
  const { scratch, ...files } = fileServices(folder);
  const { stop, ...devices } = deviceServices(scratch);
  return {
    services: { ...files, ...devices, ...slurmServices(folder) },
    async close(this: void): Promise<void> {
      await stop();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

type Services = ReturnType<typeof openServices>['services'];

export type Service = (args: unknown, notify: (notice: Notice) => void) => unknown;

/** A machine's services, wherever it is. */
export interface Site {
  call<Name extends keyof Services>(
    name: Name,
    args: Parameters<Services[Name]>[0],
    onNotice?: (notice: Notice) => void,
  ): Promise<Awaited<ReturnType<Services[Name]>>>;
  close(): Promise<void>;
}

export function siteHere(folder: string): Site {
  const { services, close } = openServices(folder);
  return {
    call: async (name, args, onNotice = () => undefined) =>
      (await (services[name] as Service)(args, onNotice)) as never,
    close,
  };
}
