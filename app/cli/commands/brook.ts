import type { Command } from 'commander';

export function addBrookCommand(program: Command): void {
  program.command('brook');
}
