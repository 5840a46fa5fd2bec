import type { Command } from 'commander';

export function addHostsCommand(program: Command): void {
  program.command('hosts');
}
