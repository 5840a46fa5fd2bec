import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LOADER, SYSTEM_VENDORS } from '../../backends/opencl/locate.ts';
import { shellCommand } from '../../model/command-line.ts';
import { whyUnusable } from '../../model/devices/device.ts';
import type { Diagnosis } from '../../model/devices/runtimes.ts';
import { hint } from '../../model/hint.ts';
import { listRuntime, type Inventory } from '../devices/inventory.ts';
import { findRuntimes } from '../devices/find-runtimes.ts';
import { readRegistry } from '../devices/registered-runtimes.ts';
import { runtimeStatuses } from '../runtimes/status.ts';
import { diagnoseGpus, GPU_LIBRARIES } from './gpus.ts';
import { diagnoseRuntime } from './loading.ts';
import { findLibrary, packageFor, type System } from './system.ts';

const LOADER_PACKAGES = { apt: 'ocl-icd-libopencl1', dnf: 'ocl-icd', pacman: 'ocl-icd' };
const stemOf = (library: string): string => basename(library).replace(/^lib|\.so.*/g, '');

async function diagnoseLoader(system: System, hasDevices: boolean): Promise<Diagnosis[]> {
  // The loader is given no vendor files, so that a broken driver is not blamed on it.
  const answer = await listRuntime({ ...LOADER, env: { OCL_ICD_VENDORS: '/dev/null', OCL_ICD_FILENAMES: '' } });
  if (Array.isArray(answer) || answer.lacks !== 'loader') return [];
  const { name, commands } = packageFor(system, LOADER_PACKAGES);
  const message = `The OpenCL loader does not load. ${answer.message}`;
  const fix = hasDevices
    ? `Weir loads drivers without it, but other OpenCL programs need the package ${name}.`
    : `Install the package ${name}.`;
  return [{ id: 'loader', severity: hasDevices ? 'note' : 'problem', message, fix, commands }];
}

/** Drivers that are installed, but that no vendor file names. Containers often lack the file. */
function diagnoseVendorFiles(system: System, registered: string[], hasDevices: boolean): Diagnosis[] {
  const chosen = system.env.OCL_ICD_VENDORS;
  if (chosen && !existsSync(chosen)) {
    const message = `OCL_ICD_VENDORS names ${chosen}, which does not exist, and so hides every vendor file.`;
    return [
      {
        id: 'vendor-file',
        severity: 'problem',
        message,
        fix: 'Correct it, or unset it.',
        commands: ['unset OCL_ICD_VENDORS'],
      },
    ];
  }
  return [...GPU_LIBRARIES, 'libpocl.so.2'].flatMap((name): Diagnosis[] => {
    const library = findLibrary(system, name);
    if (!library || registered.some((other) => stemOf(other) === stemOf(name))) return [];
    const file = join(chosen || SYSTEM_VENDORS, `${stemOf(name)}.icd`);
    return [
      {
        id: 'vendor-file',
        // A user who sets OCL_ICD_VENDORS probably means to hide some drivers.
        severity: chosen && hasDevices ? 'note' : 'problem',
        message: `${library} is installed, but no vendor file in ${chosen ? `${chosen} (OCL_ICD_VENDORS)` : SYSTEM_VENDORS} names it.`,
        fix: `Write that path into ${file}, or add it to Weir alone${hint('', ' with Add a library…')}, which needs no root.`,
        commands: [shellCommand(['weir', 'runtimes', 'add', library])],
      },
    ];
  });
}

/** What keeps devices from Weir on this machine, problems first. Empty when all is well. */
export async function diagnose(home: string, inventory: Inventory): Promise<Diagnosis[]> {
  const system = { root: '/', env: process.env };
  const devices = inventory.targets.map(({ device }) => device);
  const hasDevices = devices.length > 0;
  const { runtimes } = findRuntimes(home);
  const { registrations } = readRegistry(home);
  const statuses = runtimeStatuses(home, inventory).filter(({ id }) => id !== LOADER.origin);

  const found = statuses.flatMap((status) => {
    const isSystems = status.source === 'system';
    const origin = runtimes.find(({ name, library }) => isSystems && !name && library === status.id)?.origin;
    const installed = registrations.find(({ name }) => !isSystems && name === status.id)?.installed;
    return diagnoseRuntime(status, origin ?? status.id, installed, registrations, system);
  });
  for (const device of devices.filter(({ unsupported }) => unsupported))
    found.push({
      id: 'unsupported-device',
      severity: devices.every(({ unsupported }) => unsupported) ? 'problem' : 'note',
      message: whyUnusable(device, devices),
      fix: `Use another runtime for it${device.platform === 'Clover' ? ", such as Mesa's rusticl" : ''}.`,
      commands: [],
    });
  if (process.platform === 'linux') {
    // A loader that is built to look elsewhere has found its vendor files if it gave devices.
    const usesLoader = inventory.targets.some(({ runtime }) => runtime.origin === LOADER.origin);
    const registered = runtimes.flatMap(({ library }) => library ?? []);
    found.push(
      ...(usesLoader ? [] : diagnoseVendorFiles(system, registered, hasDevices)),
      ...diagnoseGpus(system, devices),
      ...(await diagnoseLoader(system, hasDevices)),
    );
  }
  if (!hasDevices) {
    const reason = inventory.problems.find(({ runtime }) => runtime === LOADER.origin)?.message;
    const isLinux = process.platform === 'linux';
    found.push({
      id: 'no-device',
      severity: 'problem',
      message: `There is no device to run on.${reason && !isLinux ? ` The system's loader: ${reason}` : ''}`,
      fix: isLinux ? "Install your GPU's driver, or PoCL, which makes the CPU a device." : "Install your GPU's driver.",
      commands: isLinux ? ['weir runtimes add pocl'] : [],
    });
  }
  return found.toSorted((a, b) => Number(a.severity === 'note') - Number(b.severity === 'note'));
}
