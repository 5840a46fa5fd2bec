import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { unlessThrown } from '../../model/errors.ts';

/** What is examined: this machine, or a tree laid out like one. */
export interface System {
  root: string;
  env: NodeJS.ProcessEnv;
}

const LIBRARY_FOLDERS = [
  ...['x86_64', 'aarch64'].map((arch) => `usr/lib/${arch}-linux-gnu`),
  ...['usr/lib64', 'usr/lib', 'usr/local/lib', 'usr/local/nvidia/lib64', 'opt/rocm/lib'],
];

export function textOf(path: string): string {
  return unlessThrown(() => readFileSync(path, 'utf8').trim(), '');
}

export function findLibrary({ root, env }: System, name: string): string | undefined {
  const own = env.LD_LIBRARY_PATH?.split(delimiter).filter(Boolean) ?? [];
  const folders = [...own, ...LIBRARY_FOLDERS.map((folder) => join(root, folder))];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export interface Packages {
  apt: string;
  dnf: string;
  pacman: string;
}

const INSTALLERS = { apt: 'apt install', dnf: 'dnf install', pacman: 'pacman -S' };

/** The package for the system's package manager, or Debian's where it has none of these. */
export function packageFor({ root }: System, packages: Packages): { name: string; commands: string[] } {
  const has = (program: string): boolean => existsSync(join(root, 'usr', 'bin', program));
  const manager = has('dnf') ? 'dnf' : has('pacman') && !has('apt-get') ? 'pacman' : 'apt';
  return { name: packages[manager], commands: [`sudo ${INSTALLERS[manager]} ${packages[manager]}`] };
}
