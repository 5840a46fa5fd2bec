import { InvalidArgumentError, type Command } from 'commander';
import { unknownName } from '../../model/errors.ts';
import { plural } from '../../model/format.ts';
import type { HistoryQuery } from '../../model/results/history.ts';
import type { RunSummary } from '../../model/results/run.ts';
import { distinctions, formatStart } from '../../present/history.ts';
import { wholeNumber } from '../options.ts';
import { printJson, printRows, tell } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

const TABLE_ROWS = 30;

/** The start of a local day. */
function day(text: string): string {
  const date = new Date(`${text}T00:00`);
  // Date turns February 30 into March.
  if (date.toLocaleDateString('sv-SE') !== text) throw new InvalidArgumentError('Give a date as YYYY-MM-DD.');
  return date.toISOString();
}

function rowOf(run: RunSummary, distinction = ''): string[] {
  const { id, workloads, devices, counts, state, isBaseline, label } = run;
  const tally = Object.entries(counts).map(([status, count]) => `${count} ${status}`);
  return [
    id,
    formatStart(run),
    workloads.join(', '),
    devices.map((device) => device.label).join(', '),
    `${state === 'finished' ? '' : `${state}: `}${tally.join(', ') || 'none'}`,
    [isBaseline && '[baseline]', label, distinction && `(${distinction})`].filter(Boolean).join(' '),
  ];
}

export function addHistoryCommand(program: Command): void {
  program
    .command('history')
    .description('list saved runs, newest first')
    .argument('[words...]', 'search ids, titles, labels, notes, hosts, workloads, devices and drivers')
    .option('--workload <id>', 'only runs of this workload')
    .option('-d, --device <id|text>', 'only runs on this device')
    .option('--driver <version>', 'only runs with this driver')
    .option('--label <text>', 'only runs with this label')
    .option('--since <date>', 'from this day on (YYYY-MM-DD)', day)
    .option('--before <date>', 'before this day', day)
    .option('--deleted', 'the deleted runs, for "weir restore"')
    .option('--limit <count>', `at most this many (default: ${TABLE_ROWS}, or all with --json)`, wholeNumber)
    .option('--offset <count>', 'skip the newest ones', wholeNumber)
    .option('--json', 'print JSON')
    .action((words: string[], { json, ...filters }: HistoryQuery & { json?: boolean }) =>
      withWorkbench((workbench) => {
        const limit = json ? Number.MAX_SAFE_INTEGER : TABLE_ROWS;
        const { runs, total } = workbench.history({ limit, ...filters, search: words.join(' ') });
        if (json) return printJson(runs.map(({ request, sourceHash, ...run }) => run));
        const known = runs.length === 0 && filters.workload ? workbench.facets().workloads : [];
        if (filters.workload && known.length > 0 && !known.includes(filters.workload)) {
          return tell(unknownName('workload', filters.workload, known).message);
        }
        const isFiltered = words.length > 0 || Object.keys(filters).length > 0;
        if (runs.length === 0)
          return tell(isFiltered ? 'No run matches.' : 'No runs yet. Try "weir run stream --quick".');
        const told = distinctions(runs);
        printRows(
          ['Run', 'Started', 'Workload', 'Devices', 'Results', 'Label'],
          runs.map((run) => rowOf(run, told.get(run.id))),
        );
        if (runs.length < total) tell(`${runs.length} of ${plural(total, 'run')}. --limit and --offset show more.`);
      }),
    );
}
