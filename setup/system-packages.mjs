// What only the system's package manager can provide.
import { spawnSync } from 'node:child_process';
import { say, SetupError, shellCommand } from './messages.mjs';
import { findOnPath } from './places.mjs';
import { step } from './processes.mjs';

/** @typedef {'electronLibraries' | 'xvfb' | 'pocl' | 'xz' | 'capturedPrograms'} Need */
/** @typedef {{ program: string, install: string[], refresh?: string[], names: Record<Need, string> }} Manager */

/** @type {Manager[]} */
const MANAGERS = [
  {
    program: 'apt-get',
    refresh: ['update'],
    install: ['install', '-y', '--no-install-recommends'],
    names: {
      electronLibraries: 'libgtk-3-0 libnss3 libasound2 libgbm1 fonts-dejavu-core',
      xvfb: 'xvfb xauth fonts-dejavu-core',
      pocl: 'pocl-opencl-icd',
      xz: 'xz-utils',
      capturedPrograms: 'ffmpeg python3-pyopencl clblast-utils ocl-icd-opencl-dev gcc libc6-dev',
    },
  },
  {
    program: 'dnf',
    install: ['install', '-y'],
    names: {
      electronLibraries: 'gtk3 nss alsa-lib mesa-libgbm dejavu-sans-fonts',
      xvfb: 'xorg-x11-server-Xvfb xorg-x11-xauth dejavu-sans-fonts',
      pocl: 'pocl',
      xz: 'xz',
      capturedPrograms: 'ffmpeg-free python3-pyopencl clblast-tuners ocl-icd-devel gcc',
    },
  },
  {
    program: 'pacman',
    install: ['-S', '--needed', '--noconfirm'],
    names: {
      electronLibraries: 'gtk3 nss alsa-lib mesa ttf-dejavu',
      xvfb: 'xorg-server-xvfb xorg-xauth ttf-dejavu',
      pocl: 'pocl',
      xz: 'xz',
      capturedPrograms: 'ffmpeg python-pyopencl clblast opencl-headers gcc',
    },
  },
];

/**
 * Since Ubuntu 24.04 and Debian 13, `libasound2` has several providers and apt will not choose.
 * @param {string} name
 */
function currentName(name) {
  const renamed = name === 'libasound2' && spawnSync('apt-cache', ['show', 'libasound2t64']).status === 0;
  return renamed ? 'libasound2t64' : name;
}

/**
 * Installs as root, or through sudo when somebody is there to answer it. Otherwise the error gives the command.
 * @param {Need} need
 * @param {string} reason A sentence that says what is missing.
 */
export async function installSystemPackages(need, reason) {
  const manager = MANAGERS.find(({ program }) => findOnPath(program));
  if (!manager) {
    throw new SetupError(`${reason} Install what your system has for Debian's ${MANAGERS[0].names[need]}.`);
  }
  const { program, refresh, install, names } = manager;
  const installArgs = () => [...install, ...names[need].split(' ').map(currentName)];
  const command = shellCommand([program, ...installArgs()]);

  if (process.getuid?.() === 0) {
    say(`${reason} Running as root: ${command}`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    if (refresh) await step(program, refresh, { env }).catch(() => say('Going on with the old package lists.'));
    await step(program, installArgs(), { env });
    return;
  }
  if (process.stdin.isTTY && findOnPath('sudo')) {
    say(`${reason} Installing it needs root, so sudo may ask for your password: sudo ${command}`);
    // sudo reads the password from the controlling terminal, which a supervised step does not have.
    if (spawnSync('sudo', [program, ...installArgs()], { stdio: [0, 2, 2] }).status === 0) return;
  }
  throw new SetupError(`${reason} Run this, then try again:\n  sudo ${command}`);
}
