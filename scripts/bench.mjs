// npm run bench -- ARGS
import { join } from 'node:path';
import { main } from '../setup/messages.mjs';
import { tryOpenCl } from '../setup/opencl.mjs';
import { root } from '../setup/places.mjs';
import { prepare, userFolder } from '../setup/prepare.mjs';
import { handOver } from '../setup/processes.mjs';

await main(async () => {
  const { node, env } = await prepare(['headless', 'window']);
  const options = { cwd: userFolder(), env: await tryOpenCl(node, env) };
  return handOver(node, [join(root, 'dist', 'bench.js'), ...process.argv.slice(2)], options);
});
