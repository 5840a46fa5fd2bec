import type { Command } from 'commander';

export function addCancelCommand(program: Command): void {
  program.command('cancel');
}
