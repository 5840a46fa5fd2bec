#!/usr/bin/env node
import { launchCli } from '../setup/cli.mjs';
import { main } from '../setup/messages.mjs';

await main(() => launchCli(process.argv.slice(2), process.cwd()));
