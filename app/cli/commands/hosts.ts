import type { Command } from 'commander';
import { deviceLabel } from '../../model/devices/device.ts';
import type { HostSettings, RemoteHost } from '../../model/devices/remote.ts';
import { formatInstant, plural } from '../../model/format.ts';
import { weirHome } from '../../system/paths.ts';
import { Hosts } from '../../workbench/remote/hosts.ts';
import { relay } from '../../workbench/remote/relay.ts';
import { between, wholeNumber } from '../options.ts';
import { print, printJson, printRows, tell } from '../output.ts';

interface Output {
  json?: boolean;
}

const HELP = `
Weir logs in with your own ssh, its config, keys and known hosts, and never asks for a password.

Examples:
  weir hosts add lab ada@gpu1.example.org
  weir run stream --device lab
  weir run stream --device gpu --device gpu@lab`;

const hosts = (): Hosts => new Hosts(weirHome());

function printHosts(all: RemoteHost[], { json }: Output): void {
  if (json) printJson(all);
  else if (all.length === 0) tell('There are no hosts. "weir hosts add NAME user@host" adds one.');
  else {
    printRows(
      ['Name', 'Destination', 'Last seen', 'Devices'],
      all.map(({ name, destination, port, seenAt, devices }) => [
        name,
        destination + (port ? `, port ${port}` : ''),
        formatInstant(seenAt),
        devices.map(({ id }) => id).join(' ') || 'none',
      ]),
    );
  }
  for (const { problem } of all) if (problem) tell(problem);
}

async function add(name: string, destination: string, options: Output & Partial<HostSettings>): Promise<void> {
  const { json, ...settings } = options;
  const host = await hosts().add({ name, destination, ...settings }, { onStep: tell });
  if (json) return printJson(host);
  print(`Added ${name}, with ${plural(host.devices.length, 'device')}.`);
  for (const device of host.devices) print(`  ${device.id}  ${deviceLabel(device, host.devices)}`);
  const use = host.devices.length > 0 ? `--device ${name}` : `--slurm --host ${name}`;
  print(`To use it: weir run stream ${use}`);
}

async function refresh(names: string[], options: Output): Promise<void> {
  const chosen =
    names.length > 0
      ? names
      : hosts()
          .list()
          .map(({ name }) => name);
  const all = await Promise.all(chosen.map((name) => hosts().refresh(name, { onStep: tell })));
  printHosts(all, options);
  if (all.some(({ problem }) => problem)) process.exitCode = 1;
}

export function addHostsCommand(program: Command): void {
  const command = program
    .command('hosts')
    .description('list, add and remove the machines that Weir reaches through SSH')
    .addHelpText('after', HELP);
  command
    .command('list', { isDefault: true })
    .description('list the hosts, as they were when last reached')
    .option('--json', 'print JSON')
    .action((options: Output) => printHosts(hosts().list(), options));
  command
    .command('add')
    .description('log in, copy Weir there and remember its devices')
    .argument('<name>', 'what its devices and runs call it')
    .argument('<destination>', 'user@host, or a Host of your SSH config')
    .option('--port <number>', "its SSH port (default: your config's)", between(1, 65_535))
    .option('--ssh-config <file>', 'another config file than ~/.ssh/config')
    .option('--folder <dir>', "for Weir's files there (default: ~/.cache/weir/remote)")
    .option('--setup <line>', "for sh to run there first, such as '. /etc/profile; module load cuda'")
    .option('--weir <path>', 'use a Weir that is installed there, and copy none')
    .option('--json', 'print JSON')
    .action(add);
  command
    .command('refresh')
    .description('look at their devices again')
    .argument('[name...]', 'default: all')
    .option('--json', 'print JSON')
    .action(refresh);
  command
    .command('remove')
    .description('forget a host; its runs stay in the history')
    .argument('<name>')
    .option('--json', 'print JSON')
    .action((name: string, { json }: Output) => {
      hosts().remove(name);
      if (json) printJson({ removed: name });
      else print(`Removed ${name}.`);
    });

  program.command('relay', { hidden: true }).argument('<silence>', 'in seconds', wholeNumber).action(relay);
}
