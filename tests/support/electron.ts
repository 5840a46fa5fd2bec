import { findElectronFolder, launchOf } from '../../setup/electron.mjs';

/** The Electron that `npm test` has set up, and the arguments that it needs first. */
export function electronLaunch(): { executablePath: string; args: string[] } {
  const folder = findElectronFolder();
  if (!folder) throw new Error('Electron is not set up. Run the tests through `npm test`, which fetches it.');
  return launchOf(folder);
}
