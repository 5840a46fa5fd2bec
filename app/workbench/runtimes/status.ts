import { existsSync } from 'node:fs';
import type { Runtime } from '../../backends/backend.ts';
import { DEFAULT_API } from '../../model/devices/device.ts';
import { PRODUCTS, type RuntimeStatus } from '../../model/devices/runtimes.ts';
import { inventoryOf, isSuperseded, type Inventory } from '../devices/inventory.ts';
import { findRuntimes } from '../devices/find-runtimes.ts';
import { givesDevices, readRegistry, runtimeOf, type Registration } from '../devices/registered-runtimes.ts';

function outcomeOf({ origin }: Runtime, { targets, problems }: Inventory) {
  const devices = targets.filter(({ runtime }) => runtime.origin === origin).map(({ device }) => device);
  const problem = problems.find(({ runtime }) => runtime === origin);
  return {
    version: devices.at(0)?.driver ?? null,
    devices: devices.map(({ id, name }) => ({ id, name })),
    problem: problem?.message ?? null,
    lacks: problem?.lacks,
  };
}

function registeredStatus(registration: Registration, inventory: Inventory): RuntimeStatus {
  const { name, library, env, installed } = registration;
  const { version, devices, problem } = outcomeOf(runtimeOf(registration), inventory);
  const isGone = !givesDevices(registration) && !existsSync(library);
  return {
    id: name,
    api: installed ? PRODUCTS[installed.product].api : DEFAULT_API,
    source: installed ? 'conda-forge' : 'library',
    product: installed?.product,
    library,
    env,
    version: installed?.version ?? version,
    devices,
    problem: isGone ? `${library} is missing.` : problem,
  };
}

/** Loads one runtime, which need not be registered yet. */
export async function statusOf(registration: Registration): Promise<RuntimeStatus> {
  return registeredStatus(registration, await inventoryOf(givesDevices(registration) ? [runtimeOf(registration)] : []));
}

/** The system's runtimes, then the user's, with what came of each in this inventory. */
export function runtimeStatuses(home: string, inventory: Inventory): RuntimeStatus[] {
  const { runtimes, problems } = findRuntimes(home);
  const { registrations, damaged } = readRegistry(home);
  const system = runtimes
    .filter(({ name }) => name === undefined)
    .filter((runtime) => !isSuperseded(runtime, inventory.targets) || outcomeOf(runtime, inventory).problem)
    .map((runtime): RuntimeStatus => {
      const { api, library, origin } = runtime;
      const id = library ?? origin;
      return { id, api, source: 'system', library, env: {}, ...outcomeOf(runtime, inventory) };
    });
  const unreadable = problems.map(({ runtime: id, message }): RuntimeStatus => {
    const source = damaged.some(({ runtime }) => runtime === id) ? 'library' : 'system';
    return { id, api: DEFAULT_API, source, library: null, env: {}, version: null, devices: [], problem: message };
  });
  return [...system, ...registrations.map((each) => registeredStatus(each, inventory)), ...unreadable];
}
