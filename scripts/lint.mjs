// npm run lint: formatting, ESLint and types.
import { main } from '../setup/messages.mjs';
import { prepare } from '../setup/prepare.mjs';
import { runStaticChecks } from './checks/tools.mjs';

await main(async () => {
  const { node, env } = await prepare([]);
  return (await runStaticChecks(node, env)).length === 0 ? 0 : 1;
});
