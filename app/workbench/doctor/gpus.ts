// Why a GPU that is in the machine gives no OpenCL device.
import { constants, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { shellCommand } from '../../model/command-line.ts';
import { DEFAULT_API, type Device } from '../../model/devices/device.ts';
import type { Diagnosis } from '../../model/devices/runtimes.ts';
import { hint } from '../../model/hint.ts';
import { listOf } from '../../model/wording.ts';
import { mayAccess } from '../../system/access.ts';
import { namesIn } from '../../system/names-in.ts';
import { findLibrary, packageFor, textOf, type Packages, type System } from './system.ts';

interface Maker {
  name: string;
  pciId: string;
  vendor: RegExp;
  kernelDrivers: string[];
  /** A file in /dev that only its driver makes. */
  control?: string;
  libraries: string[];
  /** What RUSTICL_ENABLE calls Mesa's driver for its cards. */
  mesaDriver?: string;
  packages: Packages;
  inContainer: string;
}

const MAKERS: Maker[] = [
  {
    name: 'NVIDIA',
    pciId: '0x10de',
    vendor: /nvidia/i,
    kernelDrivers: ['nvidia'],
    control: 'nvidiactl',
    libraries: ['libnvidia-opencl.so.1'],
    packages: { apt: 'nvidia-opencl-icd', dnf: 'xorg-x11-drv-nvidia-cuda', pacman: 'opencl-nvidia' },
    inContainer: '--gpus all',
  },
  {
    name: 'AMD',
    pciId: '0x1002',
    vendor: /\bamd\b|advanced micro/i,
    kernelDrivers: ['amdgpu', 'radeon'],
    control: 'kfd',
    libraries: ['libamdocl64.so'],
    mesaDriver: 'radeonsi',
    packages: { apt: 'mesa-opencl-icd', dnf: 'rocm-opencl', pacman: 'rocm-opencl-runtime' },
    inContainer: '--device /dev/kfd --device /dev/dri',
  },
  {
    name: 'Intel',
    pciId: '0x8086',
    vendor: /intel/i,
    kernelDrivers: ['i915', 'xe'],
    libraries: ['intel-opencl/libigdrcl.so'],
    mesaDriver: 'iris',
    packages: { apt: 'intel-opencl-icd', dnf: 'intel-compute-runtime', pacman: 'intel-compute-runtime' },
    inContainer: '--device /dev/dri',
  },
];

const RUSTICL = 'libRusticlOpenCL.so.1';

export const GPU_LIBRARIES = [...MAKERS.flatMap(({ libraries }) => libraries), RUSTICL];

/** The kernel driver of each of the maker's cards, or empty if it has none. A card passed to a VM is left out. */
function cardDrivers({ root }: System, { pciId }: Maker): string[] {
  const bus = join(root, 'sys/bus/pci/devices');
  return namesIn(bus)
    .map((address) => join(bus, address))
    .filter((card) => textOf(join(card, 'vendor')) === pciId && textOf(join(card, 'class')).startsWith('0x03'))
    .map((card) => (existsSync(join(card, 'driver')) ? basename(realpathSync(join(card, 'driver'))) : ''))
    .filter((driver) => driver !== 'vfio-pci');
}

function deviceFiles({ root }: System, { name, pciId, control }: Maker): string[] {
  const own = namesIn(join(root, 'dev')).filter((file) =>
    name === 'NVIDIA' ? /^nvidia(\d+|ctl|-uvm)$/.test(file) : file === control,
  );
  const render = namesIn(join(root, 'dev/dri'))
    .filter((file) => name !== 'NVIDIA' && file.startsWith('renderD'))
    .filter((file) => textOf(join(root, 'sys/class/drm', file, 'device/vendor')) === pciId);
  return [...own, ...render.map((file) => `dri/${file}`)].map((file) => join(root, 'dev', file));
}

/** How to have rusticl show this machine's cards, or the CPU where it has none for Mesa. */
export function rusticlRemedy(system: System): Pick<Diagnosis, 'fix' | 'commands'> {
  const present = MAKERS.filter((maker) => cardDrivers(system, maker).length + deviceFiles(system, maker).length > 0);
  const ofCards = present.flatMap(({ mesaDriver }) => mesaDriver ?? []);
  const wanted = ofCards.length > 0 ? ofCards : ['llvmpipe'];
  const given = system.env.RUSTICL_ENABLE?.split(',').filter(Boolean) ?? [];
  // An entry may choose a card, as in `iris:0`.
  const missing = wanted.filter((driver) => !given.some((entry) => entry.split(':')[0] === driver));
  if (missing.length === 0) {
    const fix = `RUSTICL_ENABLE already names ${listOf(wanted)}, so this Mesa may be too old, or built without that.`;
    return { fix, commands: [] };
  }
  const rule = 'Mesa shows a device only when the environment variable RUSTICL_ENABLE names its driver';
  const which =
    ofCards.length > 0
      ? `This machine needs ${listOf(missing)}.`
      : 'There is no AMD or Intel GPU here, but llvmpipe runs on the CPU.';
  return {
    fix: `${rule}${given.length > 0 ? `, and it is ${given.join()}` : ''}. ${which}`,
    commands: [`export RUSTICL_ENABLE=${shellCommand([[...given, ...missing].join()])}`],
  };
}

type Cause = Omit<Diagnosis, 'severity'>;

function permissionCause({ root }: System, maker: Maker, denied: string[]): Cause {
  const { gid, mode } = statSync(denied[0]);
  const groups = textOf(join(root, 'etc/group')).split('\n');
  const group = groups.map((line) => line.split(':')).find((fields) => fields[2] === String(gid))?.[0];
  const message = `You may not read and write ${denied.join(', ')}, which the ${maker.name} GPU needs.`;
  if (group && group !== 'root' && (mode & 0o060) === 0o060) {
    const commands = [`sudo ${shellCommand(['usermod', '-aG', group])} "$USER"`];
    return { id: 'permission', message, fix: `Join the group ${group}, then log in again.`, commands };
  }
  const commands = [`sudo setfacl -m "u:$USER:rw" ${shellCommand(denied)}`];
  const fix = 'Have root give you access: an access control list lasts until the next boot, and a udev rule for good.';
  return { id: 'permission', message, fix, commands };
}

function causeFor(system: System, maker: Maker): Cause | undefined {
  const { name, kernelDrivers, libraries } = maker;
  const [drivers, files] = [cardDrivers(system, maker), deviceFiles(system, maker)];
  if (drivers.length === 0 && files.length === 0) return undefined;

  const denied = files.filter((path) => existsSync(path) && !mayAccess(path, constants.R_OK | constants.W_OK));
  if (denied.length > 0) return permissionCause(system, maker, denied);
  if (files.length === 0 && !drivers.some((driver) => kernelDrivers.includes(driver))) {
    const state = drivers[0] ? `is driven by ${drivers[0]}` : 'has no kernel driver';
    const fix = `Install your distribution's ${name} driver, and restart.`;
    return {
      id: 'kernel-driver',
      message: `The ${name} GPU ${state}; OpenCL needs ${kernelDrivers[0]}.`,
      fix,
      commands: [],
    };
  }
  if (files.length === 0) {
    const fix = `Start a container with ${hint(maker.inContainer, 'access to the GPU')}. In a cluster, ask for a GPU with the job.`;
    return { id: 'device-file', message: `The ${name} GPU has no device file in /dev here.`, fix, commands: [] };
  }
  // A driver that is installed but unregistered or broken has a diagnosis of its own.
  const usable = name === 'NVIDIA' ? libraries : [...libraries, RUSTICL];
  if (usable.some((library) => findLibrary(system, library))) return undefined;
  const { name: needed, commands } = packageFor(system, maker.packages);
  const fix = `Install the package ${needed}.${name === 'NVIDIA' ? ' On Ubuntu it is libnvidia-compute-N, for driver N.' : ''}`;
  return { id: 'gpu-driver', message: `The ${name} GPU has no OpenCL driver.`, fix, commands };
}

export function diagnoseGpus(system: System, devices: Pick<Device, 'api' | 'kind' | 'vendor'>[]): Diagnosis[] {
  const gpus = devices.filter(({ kind }) => kind === 'gpu');
  return MAKERS.flatMap((maker) => {
    const works = gpus.some(({ api, vendor }) => api === DEFAULT_API && maker.vendor.test(vendor));
    const cause = works ? undefined : causeFor(system, maker);
    // Beside a working GPU, this is usually the processor's integrated graphics, so it is only a note.
    const isMissed = gpus.length === 0 || maker.name === 'NVIDIA';
    return cause ? { ...cause, severity: isMissed ? 'problem' : 'note' } : [];
  });
}
