import type { Command } from 'commander';

export function addRuntimesCommand(program: Command): void {
  program.command('runtimes');
}
