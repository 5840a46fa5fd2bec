// npm run -s weir -- ARGS
import { launchCli } from '../setup/cli.mjs';
import { main } from '../setup/messages.mjs';
import { userFolder } from '../setup/prepare.mjs';

await main(() => launchCli(process.argv.slice(2), userFolder()));
