import { constants } from 'node:os';
import { formatDuration, plural } from '../model/format.ts';
import { isFailure } from '../model/result.ts';
import type { Progress, RunRequest } from '../model/run.ts';
import { printableLine } from '../report/printable.ts';
import type { Workbench } from '../workbench/service.ts';
import { printJson, tell } from './output.ts';
import { printRun } from './print-run.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const CLEAR_LINE = '\r\u001b[K';

/** A terminal gets one line, rewritten; a log gets each check and each round. */
function progressPrinter(): (progress: Progress) => void {
  let lastLine = '';
  return ({ phase, round, current, fraction }) => {
    const line = {
      waiting: 'Waiting for another run on this machine to end',
      checking: `Checking ${current}`,
      sampling: `Sampling, round ${round}`,
    }[phase];
    const text = `${String(Math.floor(100 * fraction)).padStart(3)} %  ${printableLine(line)}`;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
    else if (line !== lastLine) tell(text);
    lastLine = line;
  };
}

/** Runs a request to its end or to Ctrl-C, prints it and sets the exit status. Gives the run's id. */
export async function followRun(
  workbench: Workbench,
  request: RunRequest,
  options: { json?: boolean; saveOutputs?: string },
): Promise<string> {
  const { caseCount, estimatedSeconds, unusedAxes } = await workbench.preview(request);
  const { id, ended } = await workbench.start(request, { saveOutputsTo: options.saveOutputs });
  let stoppedBy: (typeof STOP_SIGNALS)[number] | undefined;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      stoppedBy = signal;
      workbench.cancel(id);
    });
  }
  tell(
    `Run ${id}: ${plural(caseCount, 'case')}, about ${formatDuration(estimatedSeconds)}. Ctrl-C stops it and keeps the results.`,
  );

  if (unusedAxes.length > 0)
    tell(`No case of this run uses ${unusedAxes.join(' or ')}; "weir workloads NAME" says where they apply.`);

  const showProgress = progressPrinter();
  const unsubscribe = workbench.onEvent((event) => event.type === 'progress' && showProgress(event.progress));
  const { error } = await ended;
  unsubscribe();
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  if (error) tell(`weir: the run ended early. ${error}`);

  const run = workbench.run(id);
  const last = run.results.at(-1);
  if (options.saveOutputs && last && last.status !== 'ok')
    tell(`weir: the last case is ${last.status}, so its outputs may be missing or wrong.`);
  if (options.json) printJson(run);
  else printRun(workbench.fullRun(id));
  if (stoppedBy) process.exitCode = 128 + constants.signals[stoppedBy];
  else if (error || run.results.some(({ status }) => isFailure(status))) process.exitCode = 1;
  return id;
}
