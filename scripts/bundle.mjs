// npm run bundle: the command line with its own Node, for servers that have neither Node nor a network.
import { join } from 'node:path';
import { main, SetupError } from '../setup/messages.mjs';
import { findOnPath, root } from '../setup/places.mjs';
import { prepare } from '../setup/prepare.mjs';
import { installSystemPackages } from '../setup/system-packages.mjs';

await main(async () => {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError("The bundle takes this machine's native modules, so it must be made on Linux for x86-64.");
  }
  await prepare(['headless']);
  if (!findOnPath('xz')) await installSystemPackages('xz', 'xz is missing.');
  // It imports an npm package, which may only just have been installed.
  const { writeBundle } = await import('./bundle/archive.mjs');
  const path = join(root, 'release', 'weir-headless-linux-x64.tar.xz');
  await writeBundle(path);
  console.log(path);
});
