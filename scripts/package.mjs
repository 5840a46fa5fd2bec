// npm run package [-- --dir] [option for electron-builder]...: the desktop packages for this system.
import { electronVersion, ensureElectronFolder } from '../setup/electron.mjs';
import { main, say } from '../setup/messages.mjs';
import { root } from '../setup/places.mjs';
import { prepare } from '../setup/prepare.mjs';
import { attempt } from '../setup/processes.mjs';
import { toolScript } from './checks/tools.mjs';

await main(async () => {
  const args = process.argv.slice(2);
  const { node, env } = await prepare(['headless', 'window']);
  // The Electron that the tests ran on, rather than a second download.
  const electron = await ensureElectronFolder(node);
  const config = [`--config.electronDist=${electron}`, `--config.electronVersion=${electronVersion(electron)}`];
  const command = [toolScript('electron-builder'), '--publish=never', ...config, ...args];
  const { status } = await attempt(node, command, { cwd: root, env, stdio: ['ignore', 1, 2] });
  if (status !== 0 && !args.includes('--dir')) {
    say('Installers and archives need tools that electron-builder downloads. `npm run package -- --dir` needs none.');
  }
  return status;
});
