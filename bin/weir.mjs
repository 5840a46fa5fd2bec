#!/usr/bin/env node
import { launchCli } from '../scripts/setup/cli.mjs';
import { main } from '../scripts/setup/messages.mjs';

await main(() => launchCli(process.argv.slice(2), process.cwd()));
