// What to do about a runtime that gave no device.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { backendOf } from '../../backends/registry.ts';
import { printedCommand } from '../../model/command-line.ts';
import type { Diagnosis, RuntimeStatus } from '../../model/devices/runtimes.ts';
import type { Registration } from '../devices/registered-runtimes.ts';
import { rusticlRemedy } from './gpus.ts';
import type { System } from './system.ts';

type Remedy = Pick<Diagnosis, 'id' | 'fix' | 'commands'>;

const weir = (...words: string[]): string => printedCommand(['weir', 'runtimes', ...words]);

/** What a driver depends on and the system's linker could not find, or found too old. */
function lackedLibrary(problem: string): string | undefined {
  return /([^:\s/]+\.so[\d.]*): (?:cannot open shared object file|version \S+ not found)/.exec(problem)?.[1];
}

/** Vendors ship what a driver needs beside it, or a folder or two above. */
function folderHolding(name: string, library: string): string | undefined {
  const places = isAbsolute(library) ? ['.', '..', '../lib', '../lib64', '../../lib', '../..'] : [];
  return places.map((place) => join(dirname(library), place)).find((folder) => existsSync(join(folder, name)));
}

function dependencyRemedy({ id, source, env }: RuntimeStatus, library: string, lacked: string): Remedy {
  const folder = folderHolding(lacked, library);
  if (!folder) {
    const fix = `Install the package that has ${lacked}, or name its folder in LD_LIBRARY_PATH.`;
    return { id: 'dependency', fix, commands: [] };
  }
  const settings = Object.entries({ ...env, LD_LIBRARY_PATH: folder }).flatMap((pair) => ['--env', pair.join('=')]);
  const commands =
    source === 'system'
      ? [weir('add', library, ...settings)]
      : [weir('remove', id), weir('add', library, '--name', id, ...settings)];
  return {
    id: 'dependency',
    fix: `${lacked} is in ${folder}. Add the runtime with that in its LD_LIBRARY_PATH.`,
    commands,
  };
}

function remedyFor(
  status: RuntimeStatus,
  problem: string,
  installed: Registration['installed'],
  added: Registration[],
): Remedy {
  const { id, source, library } = status;
  if (installed) {
    const again = weir('add', `${installed.product}=${installed.version}`, '--name', id);
    return { id: 'installation', fix: 'Install it again.', commands: [weir('remove', id), again] };
  }
  const { compiler, driverAdvice } = backendOf(status.api) ?? {};
  if (compiler && status.lacks === 'compiler') {
    // One that Weir installed would be used, so it does not suit this machine.
    const unsuited = added.filter((each) => each.installed?.product === compiler.product);
    const commands = [...unsuited.map(({ name }) => weir('remove', name)), weir('add', compiler.product)];
    return { id: compiler.product, fix: compiler.advice, commands };
  }
  if (driverAdvice) return { id: status.api, fix: driverAdvice, commands: [] };
  const lacked = lackedLibrary(problem);
  if (library && lacked && lacked !== basename(library)) return dependencyRemedy(status, library, lacked);
  if (source === 'library') {
    const fix = 'Remove it, and add it again with the right library and environment.';
    return { id: 'library', fix, commands: [weir('remove', id)] };
  }
  if (!library)
    return { id: 'vendor-file', fix: "Install the driver's package again, or delete the file.", commands: [] };
  const fix = "Install the driver's package again. If you removed it, delete the vendor file that it left behind.";
  return { id: 'library', fix, commands: [] };
}

/** `origin` tells which vendor file named one of the system's. `added` are all of the user's runtimes. */
export function diagnoseRuntime(
  status: RuntimeStatus,
  origin: string,
  installed: Registration['installed'],
  added: Registration[] = [],
  system: System = { root: '/', env: process.env },
): Diagnosis[] {
  const { problem, source } = status;
  if (!problem) return [];
  const message = `${origin} gave no device. ${problem}`;
  // Distributions install drivers for hardware that is absent.
  if (source === 'system' && status.lacks === 'device') {
    const remedy = /rusticl/i.test(origin)
      ? rusticlRemedy(system)
      : { fix: 'Nothing needs doing unless this machine has a device for that driver.', commands: [] };
    return [{ id: 'idle-runtime', severity: 'note', message, ...remedy }];
  }
  return [{ ...remedyFor(status, problem, installed, added), severity: 'problem', message }];
}
