import { join } from 'node:path';
import type { Command } from 'commander';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { followRun } from '../follow-run.ts';
import { print } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addStarterCommand(program: Command): void {
  program
    .command('starter')
    .description('run a first suite, in about a minute, and write its HTML report')
    .action(() =>
      withWorkbench(async (workbench) => {
        const id = await followRun(workbench, await workbench.starterRequest(), {});
        const path = join(workbench.home, 'reports', `${id}.html`);
        // Late, so that other commands do not wait for chart.js.
        const { htmlReport } = await import('../../report/html/document.ts');
        writeFileAtomically(path, htmlReport([workbench.fullRun(id)]));
        print(`\nReport: ${path}`);
      }),
    );
}
