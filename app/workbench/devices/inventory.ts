import { basename } from 'node:path';
import type { FoundDevice, Runtime } from '../../backends/backend.ts';
import { DEFAULT_API, isEmulated, type Device, type RuntimeProblem } from '../../model/devices/device.ts';
import type { Host } from '../../model/devices/remote.ts';
import { sha256 } from '../../system/hash.ts';
import { findRuntimes } from './find-runtimes.ts';
import { DeviceProcess } from './device-process.ts';
import { lastLevelCacheBytes } from './host.ts';
import type { ListedProcesses } from './listed-processes.ts';

/** A device, and how a device process reaches it. */
export interface Target {
  device: Device;
  runtime: Runtime;
  identity: string;
  /** Where it is not this one. */
  machine?: Host;
}

export const processKey = ({ device }: Target, env: NodeJS.ProcessEnv = {}): string => JSON.stringify([device.id, env]);

export interface Inventory {
  targets: Target[];
  problems: RuntimeProblem[];
}

const LISTING_TIMEOUT_SECONDS = 20;

/** CPU runtimes report one slice of the last-level cache, or only the level before it. */
function withWholeCache(device: FoundDevice): FoundDevice {
  return device.kind === 'cpu' ? { ...device, cacheBytes: Math.max(device.cacheBytes, lastLevelCacheBytes()) } : device;
}

export async function listRuntime(runtime: Runtime, listed?: ListedProcesses): Promise<FoundDevice[] | RuntimeProblem> {
  const child = new DeviceProcess(runtime.env);
  let said = '';
  const reply = await child.ask(
    { type: 'list', runtime },
    { timeoutSeconds: LISTING_TIMEOUT_SECONDS },
    { onOutput: (text) => (said = (said + text).slice(-500)) },
  );
  const found = reply.type === 'devices' ? reply.devices : [];
  if (listed && found.length > 0) listed.keep(runtime, child);
  else await child.stop();
  if (found.length > 0) return found.map(withWholeCache);
  const { message, lacks } =
    reply.type === 'failure' ? reply : ({ message: 'It loaded, but found no device.', lacks: 'device' } as const);
  return { runtime: runtime.origin, message: said.trim() ? `${message} It printed: ${said.trim()}` : message, lacks };
}

/** A registered runtime's devices start with its name, and never take the id of another runtime's. */
function deviceId({ api, name, platform, runtime }: Omit<Device, 'id'>, identity: string): string {
  const words = (platform === 'Portable Computing Language' ? 'pocl' : name).toLowerCase().replace(/\((r|tm)\)/g, '');
  const slug =
    words
      .match(/[a-z0-9]+/g)
      ?.slice(0, 4)
      .join('-') ?? 'device';
  const digest = sha256(`${api}|${identity}${runtime ? `|${runtime}` : ''}`).slice(0, 6);
  return `${api === DEFAULT_API ? '' : `${api}-`}${runtime?.toLowerCase() ?? slug}-${digest}`;
}

/** Ids come from what a device is, never from its place in a list or its driver's version. GPUs come first, the default API's before the others', and emulated or useless devices last. */
export function identify(listings: { runtime: Runtime; devices: FoundDevice[] }[]): Target[] {
  const targets = new Map<string, Target>();
  const found = listings.flatMap(({ runtime, devices }) => devices.map((device) => ({ runtime, device })));
  // Of two versions of a driver the older keeps the plain id, so that installing a newer one beside it moves nothing.
  found.sort((a, b) => a.device.driver.localeCompare(b.device.driver, 'en', { numeric: true }));
  for (const { runtime, device } of found) {
    const { identity, ...description } = { ...device, ...(runtime.name && { runtime: runtime.name }) };
    let id = deviceId(description, identity);
    const namesake = targets.get(id);
    // One driver registered twice is one device; two versions of it are two.
    if (namesake?.device.driver === description.driver) continue;
    if (namesake) id = deviceId(description, `${identity}|${description.driver}`);
    // An identity ends in the card's serial number.
    const card = description.kind === 'gpu' ? { card: sha256(identity.replace(/.*\|/s, '')).slice(0, 6) } : {};
    targets.set(id, { device: { id, ...description, ...card }, runtime, identity });
  }
  const rank = ({ device }: Target): string =>
    `${device.unsupported ? 2 : isEmulated(device) ? 1 : 0}${device.kind === 'cpu' ? 1 : 0}${device.api === DEFAULT_API ? 0 : 1}${device.runtime ? 1 : 0}${device.id}`;
  return [...targets.values()].sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** A library of the system's that gives its devices only as the user registered it, with settings of its own. */
export function isSuperseded({ name, library, origin }: Runtime, targets: Target[]): boolean {
  if (name !== undefined || !library || targets.some(({ runtime }) => runtime.origin === origin)) return false;
  return targets.some(({ runtime }) => runtime.name && basename(runtime.library ?? '') === basename(library));
}

export async function inventoryOf(
  runtimes: Runtime[],
  problems: RuntimeProblem[] = [],
  listed?: ListedProcesses,
): Promise<Inventory> {
  const answers = await Promise.all(runtimes.map((runtime) => listRuntime(runtime, listed)));
  const listings = runtimes.flatMap((runtime, index) => {
    const answer = answers[index];
    return Array.isArray(answer) ? { runtime, devices: answer } : [];
  });
  const targets = identify(listings);
  const unmended = answers.flatMap((answer, index) =>
    Array.isArray(answer) || (answer.lacks === 'device' && isSuperseded(runtimes[index], targets)) ? [] : answer,
  );
  return { targets, problems: [...problems, ...unmended] };
}

export async function takeInventory(home?: string, listed?: ListedProcesses): Promise<Inventory> {
  const { runtimes, problems } = findRuntimes(home);
  return inventoryOf(runtimes, problems, listed);
}

/** Equal machines have equal ids, so those of another machine end in its name. */
export function onHost(target: Target, host: string, machine: Host): Target {
  return { ...target, machine, device: { ...target.device, id: `${target.device.id}@${host.toLowerCase()}`, host } };
}
