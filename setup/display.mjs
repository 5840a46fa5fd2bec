import { findOnPath } from './places.mjs';
import { installSystemPackages } from './system-packages.mjs';

export function hasDisplay() {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return ['win32', 'darwin'].includes(process.platform) || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/**
 * The command, under a virtual display where there is no real one.
 * @param {string[]} command
 */
export async function withDisplay(command) {
  if (hasDisplay()) return command;
  if (!findOnPath('xvfb-run') || !findOnPath('xauth')) {
    await installSystemPackages('xvfb', 'There is no display, and Xvfb is missing.');
  }
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24', ...command];
}
