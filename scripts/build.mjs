// npm run build: brings dist/ up to date. `--headless` leaves out the window. npm also runs this before it packs Weir.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { main, SetupError } from '../setup/messages.mjs';
import { root } from '../setup/places.mjs';
import { prepare } from '../setup/prepare.mjs';

/** Asked for a global install from git, npm links to its temporary clone, deletes that, and fails obscurely. */
function isLinkedToTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: preparingFromGit, npm_config_global_prefix: prefix } = process.env;
  if (!preparingFromGit || !prefix) return false;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'weir');
  return existsSync(installed) && realpathSync(installed) === root;
}

await main(async () => {
  if (isLinkedToTemporaryClone()) {
    throw new SetupError('npm needs one more flag to install globally from git:\n  npm install -g --install-links URL');
  }
  await prepare(process.argv.includes('--headless') ? ['headless'] : ['headless', 'window']);
});
