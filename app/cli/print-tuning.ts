import { checkOf } from '../analysis/findings/checking.ts';
import { WarningList } from '../analysis/findings/warnings.ts';
import { costsOf, formatCost, readingOf } from '../analysis/ranking/objective.ts';
import { belongsTo, outcomeOf, searchedAxes } from '../analysis/ranking/tuning-outcome.ts';
import { formatMetric, formatParams, formatUncertainty, plural } from '../model/format.ts';
import { headlineOf } from '../model/results/metrics.ts';
import { estimateOf, TIME_METRIC, type Result } from '../model/results/result.ts';
import type { Run } from '../model/results/run.ts';
import type { Finalist, Objective, SearchOutcome } from '../model/results/tuning.ts';
import type { Table } from '../model/table.ts';
import { describeEffort, describeLaunch, describeSettings, describeWinner } from '../present/tuning-wording.ts';
import { printableLine } from '../report/printable.ts';
import { checkCell } from '../report/result-tables.ts';
import { print, printTable } from './output.ts';

const MAX_FAILURE_LINES = 6;

function standingOf({ judgement }: Finalist, objective?: Objective): string {
  if (!judgement) return 'winner';
  const behind = `+${(100 / judgement.speedup - 100).toFixed(1)} %`;
  const worse = objective === 'energy' ? 'uses more' : 'slower';
  return `${behind}, ${judgement.verdict === 'slower' ? worse : judgement.verdict === 'same' ? 'tied' : 'may be tied'}`;
}

function finalistsTable(run: Run, { finalists }: SearchOutcome, warnings: WarningList): Table {
  const axes = searchedAxes(run);
  const results = finalists.map(({ result }) => result);
  const objective = run.request.tuning?.objective;
  const others =
    objective === 'energy'
      ? [TIME_METRIC]
      : [headlineOf(run.workloads[0], results)].filter(({ id }) => id !== TIME_METRIC.id);
  const rowOf = (finalist: Finalist): string[] => {
    const { result, searchSeconds, searchJoules } = finalist;
    const { index, params } = result;
    return [
      ...[String(index + 1), ...axes.map((id) => String(params[id] ?? ''))],
      ...[formatCost(readingOf(result), objective), formatUncertainty(costsOf(result, objective))],
      ...others.map((metric) => {
        const estimate = estimateOf(result, metric);
        return estimate ? formatMetric(estimate.value, metric) : '';
      }),
      ...[formatCost({ seconds: searchSeconds, joules: searchJoules }, objective), standingOf(finalist, objective)],
    ];
  };
  const titles = ['#', ...axes, 'Final', '', ...others.map(({ label }) => label), 'In search'];
  return {
    columns: [...titles.map((title) => ({ title, isNumeric: true })), { title: 'Standing' }, { title: 'Check' }],
    rows: finalists.map((finalist) => ({
      cells: [...rowOf(finalist).map((text) => ({ text })), checkCell(finalist.result, run, warnings)],
    })),
  };
}

/** A search can fail hundreds of times for one reason, with other numbers in each message. */
function printFailures(run: Run, results: Result[]): void {
  const failed = results.filter(({ status }) => status !== 'ok' && status !== 'cancelled');
  const reasonOf = ({ status, message }: Result): string =>
    status + message?.split('\n')[0].replace(/-?\d[\w.,+-]*/g, '');
  const groups = [...Map.groupBy(failed, reasonOf).values()].sort((a, b) => b.length - a.length);
  if (groups.length > 0) print();
  for (const group of groups.slice(0, MAX_FAILURE_LINES)) {
    const [{ status, index, params, message }] = group;
    const example = `${group.length > 1 ? ', such as' : ':'} #${index + 1} ${formatParams(params, searchedAxes(run))}`;
    print(`${group.length} ${status}${example}`, status === 'unsupported' ? undefined : 'bad');
    print(`  ${message?.split('\n').slice(0, 3).join('\n  ')}`, 'muted');
  }
  const rest = groups.slice(MAX_FAILURE_LINES).flat().length;
  if (rest > 0) print(`${plural(rest, 'more case')} failed for other reasons.`, 'bad');
}

function printSearch(run: Run, search: SearchOutcome): void {
  const { winner, title, problem } = search;
  const device = run.devices.find(({ id }) => id === search.deviceId)?.name;
  print();
  print([run.workloads[0].id, formatParams(problem), `on ${device}`].filter(Boolean).join(' '), 'strong');
  print(describeEffort(search), 'muted');
  printFailures(
    run,
    run.results.filter((result) => belongsTo(search, result)),
  );
  if (search.finalists.length > 0) {
    const warnings = new WarningList(search.finalists.map(({ result }) => result));
    print();
    printTable(finalistsTable(run, search, warnings));
    for (const line of warnings.lines) print(printableLine(line), 'warn');
  }
  print();
  print((title && `${title}. `) + describeWinner(search, run), winner ? checkOf(winner.result, run).tone : 'bad');
  if (!winner) return;
  if (!search.finalists.some(({ result }) => result.index === winner.result.index))
    for (const text of winner.result.warnings ?? []) print(`Warning: ${printableLine(text)}`, 'warn');
  if (winner.result.fitsInCache) print('Its data may fit in cache; --flush-cache tunes for cold data.', 'muted');
  if (winner.flags) print(`  Build   ${winner.flags}`);
  for (const launch of winner.launches) print(`  Launch  ${describeLaunch(launch)}`);
  print(`  Repeat  ${winner.command}`, 'muted');
}

export function printTuning(run: Run): void {
  const { settings, races } = outcomeOf(run);
  print(`${'Tuning'.padEnd(10)} ${describeSettings(settings)}${races.length > 1 ? ', in each search' : ''}`, 'muted');
  for (const search of races) printSearch(run, search);
  print();
  print(`"weir show ${run.id} --all" lists every case, and --case N shows one with its build log.`, 'muted');
  if (run.state === 'cancelled' || run.state === 'interrupted') print(`"weir tune --resume ${run.id}" goes on.`);
}
