// The run page's charts. The main one follows the answer, and the others fold away.
import { headlineOf } from '../../model/results/metrics.ts';
import { isTimed } from '../../model/results/result.ts';
import { layoutsAmong } from '../../model/workloads/layouts.ts';
import type { SimpleSection } from '../../model/workloads/study.ts';
import { buildChart } from '../charts/chart.ts';
import { suggestChart } from '../charts/choice.ts';
import { rooflinesOf } from '../charts/roofline-chart.ts';
import { fromSimple, section, sectionIfAny, text, type Section } from '../section.ts';
import { apiSections } from '../studies/apis.ts';
import { runtimeSections } from '../studies/runtimes.ts';
import { isLive, type WorkloadView } from './view.ts';

const FOLDED = { style: 'folded' } as const;

const ownSections = (view: WorkloadView): SimpleSection[] =>
  isLive(view) ? [] : (view.run.studies?.get(view.workload.id)?.sections ?? []);
const studysChart = (view: WorkloadView): SimpleSection | undefined =>
  ownSections(view).find((each) => 'chart' in each);

export function chartSections(view: WorkloadView): Section[] {
  const { run, workload, results, form } = view;
  const studied = studysChart(view);
  if (studied) return [fromSimple(studied)];
  if (!results.some(isTimed)) return [];
  if (form === 'interactive') return [section('Chart', [{ kind: 'explorer' }], { style: 'bare' })];
  const chart = buildChart(run, workload, results, suggestChart(workload, results));
  return [section(headlineOf(workload, results).label, [{ kind: 'chart', chart }], { style: 'bare' })];
}

/** A tuning has none: most of its cases were timed too briefly to compare. */
export function studiedSections(view: WorkloadView): Section[] {
  const { run, workload } = view;
  if (run.races || isLive(view)) return [];
  return [...ownSections(view), ...runtimeSections(run, workload), ...apiSections(run, workload)]
    .filter((each) => each !== studysChart(view))
    .map((each) => fromSimple(each, each.staysOpen ? {} : FOLDED));
}

/** Where a study has drawn the main chart. */
export function explorerSections(view: WorkloadView): Section[] {
  const isOffered = view.form === 'interactive' && !!studysChart(view);
  return sectionIfAny('Chart and filter the cases', [isOffered && { kind: 'explorer' }], FOLDED);
}

export function layoutSections(view: WorkloadView): Section[] {
  const used = view.form === 'interactive' && !isLive(view) ? view.results.map(({ params }) => params.layout) : [];
  const layouts = view.workload.axes.flatMap((axis) => layoutsAmong(axis, used));
  return sectionIfAny('What the layouts look like', [layouts.length > 0 && { kind: 'layouts', layouts }], FOLDED);
}

export function spreadSections({ run, workload, results }: WorkloadView): Section[] {
  const choice = suggestChart(workload, results);
  // Where bars would be too many to read, so would their samples.
  if (choice.kind !== 'bars' || !results.some(isTimed)) return [];
  const samples = Object.fromEntries(results.map(({ index, evidence }) => [index, evidence?.samples.flat() ?? []]));
  const chart = buildChart(run, workload, results, { ...choice, kind: 'spread' }, samples);
  return [section('Spread of the samples', [{ kind: 'chart', chart }])];
}

export function rooflineSections(view: WorkloadView): Section[] {
  if (isLive(view)) return [];
  const { run, workload, shown } = view;
  return rooflinesOf(run, workload, shown).map((chart) =>
    section(`Roofline of ${chart.device}`, [{ kind: 'chart', chart }, text(chart.provenance, 'muted')], FOLDED),
  );
}
