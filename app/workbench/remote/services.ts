import { beforeExit, removeTemporary } from '../../system/clean-up.ts';
import { deviceServices } from './device-services.ts';
import { fileServices } from './file-services.ts';
import type { Notice } from './messages.ts';
import { slurmServices } from './slurm-services.ts';

/** What Weir does on a machine for another Weir, with its files in `folder`. Arguments and answers are JSON. */
export function openServices(folder: string) {
  const { scratch, ...files } = fileServices(folder);
  const { stop, ...devices } = deviceServices(scratch);
  const { unsubmitted, ...slurm } = slurmServices(folder);
  const tidy = beforeExit(() => [scratch, ...unsubmitted].forEach(removeTemporary));
  return {
    services: { ...files, ...devices, ...slurm },
    async close(this: void): Promise<void> {
      await stop();
      tidy();
    },
  };
}

type Services = ReturnType<typeof openServices>['services'];

export type Service = (args: unknown, notify: (notice: Notice) => void) => unknown;

/** The services of a machine, whether it is this one or is reached through SSH. */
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
