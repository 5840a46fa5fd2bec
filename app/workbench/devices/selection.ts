import { backendOf, BACKENDS } from '../../backends/registry.ts';
import {
  apiName,
  deviceLabel,
  realDevicesAmong,
  withOneApiPerCard,
  type Ability,
  type Device,
} from '../../model/devices/device.ts';
import { InputError, unknownName } from '../../model/errors.ts';
import { hint } from '../../model/hint.ts';
import type { Inventory, Target } from './inventory.ts';

const NO_DEVICE = "No OpenCL device was found. Install your GPU's driver, or PoCL for the CPU.";
export const NO_DEVICES = `${NO_DEVICE} "weir runtimes add pocl" installs PoCL without root, and "weir doctor" looks for the cause.`;

const APIS = BACKENDS.map(({ api }) => api).join('|');
const API_OR_KIND = new RegExp(`^(${APIS}|((${APIS})-)?[cg]pu)$`);

/** For a runtime or a host, which `--device` chooses by name. */
export function requireUnreserved(name: string): void {
  const text = name.toLowerCase();
  if (API_OR_KIND.test(text) || ['system', 'local'].includes(text))
    throw new InputError(`"${name}" already means a group of devices. Choose another name.`);
}

function withoutSimulators(targets: Target[]): Target[] {
  const real = targets.filter(({ device }) => device.platform !== 'Oclgrind');
  return real.length > 0 ? real : targets;
}

function keptBy(choose: (devices: Device[]) => Device[], targets: Target[]): Target[] {
  const kept = choose(targets.map(({ device }) => device));
  return targets.filter(({ device }) => kept.includes(device));
}

const preferringReal = (targets: Target[]): Target[] => keptBy(realDevicesAmong, targets);

function matchingAmong(targets: Target[], text: string): Target[] {
  if (API_OR_KIND.test(text))
    return preferringReal(
      withoutSimulators(targets).filter(({ device: { api, kind } }) => [api, kind, `${api}-${kind}`].includes(text)),
    );
  const exact = targets.filter(
    ({ device }) => device.id === text || (device.runtime ?? 'system').toLowerCase() === text,
  );
  if (exact.length > 0 || text === '') return exact;
  return targets.filter(({ device }) =>
    [device.id, device.name, device.platform, deviceLabel(device)].join(' ').toLowerCase().includes(text),
  );
}

const atHost = (targets: Target[], host?: string): Target[] =>
  targets.filter(({ device }) => device.host?.toLowerCase() === host);

/** Another machine is used only when it is named: as `lab`, or after a choice as in `gpu@lab`. */
function matching(targets: Target[], wanted: string): Target[] {
  const text = wanted.trim().toLowerCase();
  const [, choice = '', host = text] = /^(.*)@(.*)$/s.exec(text) ?? [];
  const remote = API_OR_KIND.test(text) ? [] : atHost(targets, host);
  if (remote.length === 0) return matchingAmong(atHost(targets), text);
  return choice === '' ? preferringReal(withoutSimulators(remote)) : matchingAmong(remote, choice);
}

function noSuchDevice({ targets, problems }: Inventory, choice: string): InputError {
  const broken = problems.find(({ runtime }) => runtime.toLowerCase().startsWith(`${choice.trim().toLowerCase()} (`));
  if (broken)
    return new InputError(
      `${broken.runtime} gave no device. ${broken.message}\n${hint('"weir doctor"', 'The Devices view')} says how to mend this.`,
    );
  const backend = backendOf(choice.trim().toLowerCase());
  if (backend)
    return new InputError(
      `There is no ${apiName(backend.api)} device. It needs ${backend.needs}; ${hint('"weir doctor"', 'the Devices view')} says what is missing.`,
    );
  const idsOf = (some: Target[]): string[] => some.map(({ device }) => device.id);
  const [, wanted, host] = /^(.+)@(.+)$/s.exec(choice.trim()) ?? [];
  const there = host ? idsOf(atHost(targets, host.toLowerCase())) : [];
  if (there.length === 0) return unknownName('device', choice, idsOf(targets));
  return new InputError(
    `${host} had no "${wanted.slice(0, 80)}" device when it was last reached, only ${there.join(', ')}. ${hint(`"weir hosts refresh ${host}"`, 'The Devices view')} looks again.`,
  );
}

function oncePerCard(targets: Target[], needed?: Ability): Target[] {
  return keptBy((devices) => withOneApiPerCard(devices, needed), targets);
}

/**
 * Each choice is an id, a kind, an API, both as in `opencl-gpu`, or part of a name. None means every local device but
 * simulators, emulators and those that can run nothing.
 * A choice that fits one card under both APIs takes one that has the `needed` ability.
 */
export function selectTargets({ targets, problems }: Inventory, choices: string[], needed?: Ability): Target[] {
  const usable = choices.length === 0 ? atHost(targets) : targets;
  if (usable.length === 0) {
    const causes = problems.map(({ runtime, message }) => `\n  ${runtime}: ${message}`).join('');
    const elsewhere = targets.length > 0 ? ` For another machine's, add --device ${targets[0].device.host}.` : '';
    throw new InputError(hint(NO_DEVICES + elsewhere, `${NO_DEVICE} The Devices view looks for the cause.`) + causes);
  }
  if (choices.length === 0) return oncePerCard(preferringReal(withoutSimulators(usable)), needed);
  const chosen = choices.flatMap((choice) => {
    const found = matching(targets, choice);
    if (found.length > 0) return oncePerCard(found, needed);
    throw noSuchDevice({ targets, problems }, choice);
  });
  return [...new Set(chosen)];
}
