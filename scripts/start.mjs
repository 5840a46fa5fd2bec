// npm start: the window, or the starter suite where there is no display.
import { launchCli } from '../setup/cli.mjs';
import { hasDisplay } from '../setup/display.mjs';
import { main, say } from '../setup/messages.mjs';
import { tryOpenCl } from '../setup/opencl.mjs';
import { prepare, userFolder } from '../setup/prepare.mjs';
import { openWindow } from '../setup/window.mjs';

await main(async () => {
  const args = process.argv.slice(2);
  if (!hasDisplay()) {
    say('There is no display, so the starter suite runs in this terminal.');
    return launchCli(['starter', ...args], userFolder());
  }
  const { node, env } = await prepare(['headless', 'window']);
  return openWindow(node, await tryOpenCl(node, env), args, userFolder());
});
