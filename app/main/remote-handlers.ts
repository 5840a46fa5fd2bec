import type { Handlers } from '../model/ipc/bridge.ts';
import type { WorkbenchHolder } from './workbench-holder.ts';

export function remoteHandlers({ get: workbench }: WorkbenchHolder) {
  return {
    hosts: () => workbench().hosts.list(),
    addHost: async (settings) => void (await workbench().hosts.add(settings)),
    refreshHost: async (name) => void (await workbench().hosts.refresh(name)),
    removeHost: (name) => workbench().hosts.remove(name),
    collect: async (run) => void (await workbench().collect(run)),
    resubmit: async (run) => void (await workbench().resubmit(run)),
  } satisfies Partial<Handlers>;
}
