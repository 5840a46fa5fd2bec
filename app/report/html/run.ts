import { tallyOf } from '../../analysis/findings/tally.ts';
import { summariseWarnings } from '../../analysis/findings/warnings.ts';
import { samplingExhibits } from '../../analysis/sampling.ts';
import { reproduceCommands } from '../../model/command-line.ts';
import { plural } from '../../model/format.ts';
import type { Finding } from '../../model/results/comparison.ts';
import { headlineOf } from '../../model/results/metrics.ts';
import { isFailure, isTimed } from '../../model/results/result.ts';
import type { FullRun } from '../../model/results/run.ts';
import { runTitle } from '../../model/wording.ts';
import { isSurvey } from '../../model/workloads/survey.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { buildChart, suggestChart } from '../../present/charts/chart.ts';
import { compilerExhibits } from '../../present/compiler-tables.ts';
import { findingsOf } from '../../present/findings.ts';
import { studySections } from '../../present/studies/index.ts';
import { failureGroups, type FailureGroup } from '../failures.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { devicesTable, runFacts } from '../overview.ts';
import { resultTables } from '../result-tables.ts';
import { caseList, command, log, table, warningList, withParams } from './blocks.ts';
import { computedFigures } from './computed.ts';
import { exhibitBlock } from './exhibits.ts';
import { figure } from './figure.ts';
import { apiListings } from './listings.ts';
import { reportCardSections } from './report-card.ts';
import { rooflineFigures } from './roofline.ts';

const FINDING_TAGS: Record<Finding['kind'], string> = {
  best: 'Best',
  effect: 'Effect',
  'no-effect': 'No effect',
  unclear: 'Unclear',
  caution: 'Caution',
};

function findingList(findings: Finding[]): Content {
  const items = findings.map(
    ({ kind, text }) => markup`<li class="${kind}"><b>${FINDING_TAGS[kind]}</b><span>${withParams(text)}</span></li>`,
  );
  return items.length > 0 && markup`<ul class="findings">${items}</ul>`;
}

function figures(run: FullRun, workload: WorkloadInfo): { main: Content; spread: Content } {
  const results = run.results.filter((result) => result.workload === workload.id);
  const choice = suggestChart(workload, results);
  const main = figure(buildChart(workload, results, choice), headlineOf(workload, results).label);
  // Where bars would be too many to read, so would their samples.
  if (choice.kind !== 'bars') return { main, spread: null };
  const samples = Object.fromEntries(results.map(({ index, evidence }) => [index, evidence.samples.flat()]));
  return {
    main,
    spread: figure(buildChart(workload, results, { ...choice, kind: 'spread' }, samples), 'Spread of the samples'),
  };
}

function failureCard({ status, device, message, buildLog, count, cases }: FailureGroup): Markup {
  return markup`<div class="card ${isFailure(status) && 'failure'}">
    <p><b class="${isFailure(status) ? 'bad' : 'muted'}">${status}</b> · ${plural(count, 'case')} on ${device}</p>
    <p class="verbatim">${message}</p>${caseList(cases)}${buildLog && log(buildLog)}
  </div>`;
}

function workloadSection(run: FullRun, workload: WorkloadInfo, findings: Finding[]): Markup {
  const { main, spread } = figures(run, workload);
  const exhibits = studySections(run, workload);
  const untimed = failureGroups(run, workload);
  const cards = (heading: string, failed: boolean): Content => {
    const groups = untimed.filter(({ status }) => isFailure(status) === failed);
    return groups.length > 0 && markup`<h3>${heading}</h3>${groups.map(failureCard)}`;
  };
  const tables = resultTables(run, workload).map((each) => [
    table(each, 'figures', markup`<b>${each.device}</b> ${withParams(each.constants)}`),
    warningList(each.warnings),
    each.notes.length > 0 && markup`<ol class="notes">${each.notes.map((note) => markup`<li>${note}</li>`)}</ol>`,
  ]);
  const results = run.results.filter((result) => result.workload === workload.id);
  const hasTimes = results.some(isTimed);
  // The charts come pages before the table. A tuning's finding has its winner's warnings.
  const warnings = run.races ? [] : summariseWarnings(results);
  // Ten workloads' worth of these would bury a survey's answers.
  const detail = !isSurvey(run) && [
    spread,
    samplingExhibits(run, workload).map((each) =>
      table(each.table, 'prose', markup`<b>${each.title}</b> ${each.caption}`),
    ),
    compilerExhibits(run, workload).map(exhibitBlock),
    apiListings(run, workload),
  ];
  return markup`<section>
    ${run.workloads.length > 1 || run.label ? markup`<p class="eyebrow">${workload.title}</p>` : null}
    <h2>${workload.question || workload.title}</h2>
    ${findingList(findings)}${warningList(warnings)}${exhibits.map(exhibitBlock)}${!exhibits.some((each) => 'chart' in each) && main}
    ${rooflineFigures(run, workload)}${cards('Failures', true)}
    ${hasTimes ? markup`<h3>Results</h3>${tables}` : markup`<p class="muted">No case was timed.</p>`}
    ${cards('Not run', false)}${computedFigures(run, workload)}${detail}
  </section>`;
}

export function runArticle(run: FullRun, eyebrow: string): Markup {
  const findings = Map.groupBy(findingsOf(run), ({ workload }) => workload);
  const devices = run.devices.length === 1 ? run.devices[0].name : plural(run.devices.length, 'device');
  return markup`<article id="run-${run.id}">
    <header>
      <p class="eyebrow">${eyebrow}</p>
      <h1>${runTitle(run)}</h1>
      <p class="lead">${tallyOf(run)}, on ${devices}</p>
      <dl>${runFacts(run).map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
      ${run.notes && markup`<p class="card verbatim">${run.notes}</p>`}
    </header>
    ${reportCardSections(run)}
    ${run.workloads.map((workload) => workloadSection(run, workload, findings.get(workload.id) ?? []))}
    <section><h2>Devices</h2>${table(devicesTable(run), 'prose')}</section>
    <section><h2>Reproduce this run</h2>${reproduceCommands(run).map(command)}</section>
  </article>`;
}
