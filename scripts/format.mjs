// npm run format [-- PATH...]
import { resolve } from 'node:path';
import { main } from '../setup/messages.mjs';
import { root } from '../setup/places.mjs';
import { prepare, userFolder } from '../setup/prepare.mjs';
import { handOver } from '../setup/processes.mjs';
import { toolScript } from './checks/tools.mjs';

await main(async () => {
  const { node, env } = await prepare([]);
  const paths = process.argv.slice(2).map((path) => resolve(userFolder(), path));
  const args = ['--write', '--list-different', '--ignore-unknown', ...(paths.length > 0 ? paths : ['.'])];
  return handOver(node, [toolScript('prettier'), ...args], { cwd: root, env });
});
