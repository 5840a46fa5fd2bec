import type { Command } from 'commander';

export function addResumeCommand(program: Command): void {
  program.command('resume');
}
