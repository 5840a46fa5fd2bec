import { tallyOf } from '../analysis/findings/tally.ts';
import { samplingExhibits } from '../analysis/sampling.ts';
import { reproduceCommands } from '../model/command-line.ts';
import { plural } from '../model/format.ts';
import type { Comparison } from '../model/results/comparison.ts';
import type { FullRun } from '../model/results/run.ts';
import type { Table } from '../model/table.ts';
import { runTitle } from '../model/wording.ts';
import type { SimpleSection } from '../model/workloads/study.ts';
import { isSurvey } from '../model/workloads/survey.ts';
import type { WorkloadInfo } from '../model/workloads/workload.ts';
import { compilerExhibits } from '../present/compiler-tables.ts';
import { findingsOf } from '../present/findings.ts';
import { studySections } from '../present/studies/index.ts';
import { pairingViews, type PairingView } from './comparison-tables.ts';
import { failureGroups } from './failures.ts';
import { codeBlock, escapeMarkdown, markdownTable } from './markdown-text.ts';
import { devicesTable, METHOD, reportTitle, runFacts } from './overview.ts';
import { clipped } from './printable.ts';
import { reportCardBlocks } from './report-card.ts';
import { resultTables } from './result-tables.ts';

// A pull request's description holds about 65,000 characters.
const MAX_ROWS = 100;
const MAX_FAILURE_GROUPS = 12;
const MAX_LOG_LENGTH = 2000;
const FOLD_FROM_ROWS = 30;

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${escapeMarkdown(line)}`).join('\n');

/** `summary` is Weir's own words: it lands in HTML, where Markdown's escapes do not hold. */
function folded(summary: string, blocks: string[]): string[] {
  return [`<details><summary>${summary}</summary>`, ...blocks, '</details>'];
}

function leftOut(count: number, noun: string): string {
  return count > 0 ? `The HTML and CSV reports hold ${plural(count, `more ${noun}`)}.` : '';
}

function tableBlocks({ columns, rows }: Table, mayFold = false): string[] {
  if (rows.length === 0) return [];
  const blocks = [markdownTable({ columns, rows: rows.slice(0, MAX_ROWS) }), leftOut(rows.length - MAX_ROWS, 'row')];
  return mayFold && rows.length > FOLD_FROM_ROWS ? folded(plural(rows.length, 'case'), blocks) : blocks;
}

function warningBlocks(warnings: string[]): string[] {
  const lines = warnings.slice(0, MAX_ROWS).map((line) => `> ${escapeMarkdown(clipped(line, MAX_LOG_LENGTH))}`);
  return [lines.join('\n>\n'), leftOut(warnings.length - MAX_ROWS, 'warning')];
}

function pairingBlocks(view: PairingView): string[] {
  return [
    `## ${escapeMarkdown(view.title)}`,
    escapeMarkdown(view.summary),
    ...view.tables.flatMap((table) => [
      escapeMarkdown(table.caption),
      ...tableBlocks(table),
      ...warningBlocks(table.warnings),
    ]),
    ...tableBlocks(view.differences),
    ...view.unmatched.flatMap(({ heading, cases }) => [`Not compared, ${escapeMarkdown(heading)}.`, bullets(cases)]),
    ...view.sourceDiffs.flatMap(({ heading, diff }) =>
      folded(heading, [codeBlock(clipped(diff, MAX_LOG_LENGTH), 'diff')]),
    ),
    view.sourceRemark,
  ];
}

function exhibitBlocks(exhibits: SimpleSection[]): string[] {
  return exhibits.flatMap((each) =>
    'table' in each ? [escapeMarkdown(`${each.title}. ${each.caption}`), ...tableBlocks(each.table)] : [],
  );
}

function workloadBlocks(run: FullRun, workload: WorkloadInfo, findings: string[]): string[] {
  const failures = failureGroups(run, workload);
  const sampling = isSurvey(run) ? [] : exhibitBlocks(samplingExhibits(run, workload));
  const compiler = exhibitBlocks(compilerExhibits(run, workload));
  return [
    bullets(findings),
    ...exhibitBlocks(studySections(run, workload)),
    ...resultTables(run, workload).flatMap((table) => [
      escapeMarkdown([table.device, table.constants].filter(Boolean).join(' · ')),
      ...tableBlocks(table, true),
      ...warningBlocks(table.warnings),
      table.notes.map((note, at) => `${at + 1}. ${escapeMarkdown(note)}`).join('\n'),
    ]),
    ...failures
      .slice(0, MAX_FAILURE_GROUPS)
      .flatMap(({ status, count, device, message, cases, buildLog }) => [
        `**${status}**: ${escapeMarkdown(`${plural(count, 'case')} on ${device}: ${clipped(message, MAX_LOG_LENGTH)}`)}`,
        bullets(cases),
        ...(buildLog ? folded('Build log', [codeBlock(clipped(buildLog, MAX_LOG_LENGTH))]) : []),
      ]),
    leftOut(failures.length - MAX_FAILURE_GROUPS, 'failure'),
    ...(sampling.length > 0 ? folded('How samples were taken', sampling) : []),
    ...(compiler.length > 0 ? folded('What the compiler says', compiler) : []),
  ];
}

function runBlocks(run: FullRun, heading: string): string[] {
  const findings = findingsOf(run);
  return [
    `${heading} ${escapeMarkdown(runTitle(run))}`,
    `${escapeMarkdown(tallyOf(run))}.`,
    run.notes && codeBlock(run.notes),
    ...reportCardBlocks(run, `${heading}#`),
    ...run.workloads.flatMap((workload) => {
      const own = findings.filter((finding) => finding.workload === workload.id).map(({ text }) => text);
      return [
        `${heading}# ${escapeMarkdown(workload.question || workload.title)}`,
        ...workloadBlocks(run, workload, own),
      ];
    }),
    `${heading}# Set-up`,
    ...tableBlocks(devicesTable(run)),
    bullets(runFacts(run).map((fact) => fact.join(': '))),
    codeBlock(reproduceCommands(run).join('\n'), 'sh'),
  ];
}

/** GitHub-flavoured Markdown, short enough for a pull request. */
export function markdownReport(runs: FullRun[], comparison: Comparison | null): string {
  const blocks = [
    ...(comparison
      ? [`# ${escapeMarkdown(reportTitle(runs, comparison))}`, ...pairingViews(comparison).flatMap(pairingBlocks)]
      : []),
    ...runs.flatMap((run) => runBlocks(run, comparison ? '##' : '#')),
    ...folded('Method', [bullets(METHOD)]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
