// The run page's charts, and what the cases computed.
import { projectionKey } from '../../analysis/compare/matching.ts';
import { warningLines } from '../../analysis/findings/warnings.ts';
import { formatParams } from '../../model/format.ts';
import { headlineOf } from '../../model/results/metrics.ts';
import { isTimed } from '../../model/results/result.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import { buildChart, suggestChart } from '../charts/chart.ts';
import { rooflinesOf } from '../charts/roofline-chart.ts';
import { fromSimple, section, sectionIfAny, slot, text, warnings, type Section } from '../section.ts';
import { studySections } from '../studies/index.ts';
import { isLive, type WorkloadView } from './view.ts';

const MAX_COMPUTED_PROBLEMS = 4;

/** Variants of a problem compute the same thing, so its first case stands for all. */
export function computedSections(view: WorkloadView): Section[] {
  const { workload, results, form } = view;
  if (form === 'interactive') return [slot('computed')];
  const drawn = results.filter((result) => result.seconds && result.evidence?.figures?.length);
  const problemAxes = varyingIds(workload, results, 'problem');
  const problems = [...Map.groupBy(drawn, ({ params }) => projectionKey(params, problemAxes)).values()];
  const axes = varyingIds(workload, drawn);
  const cases = problems
    .slice(0, MAX_COMPUTED_PROBLEMS)
    .map(([result]) =>
      section(
        `Case ${result.index + 1} on ${result.device.name}`,
        [warnings(warningLines(result)), { kind: 'figures', figures: result.evidence?.figures ?? [] }],
        { caption: formatParams(result.params, axes) },
      ),
    );
  const which =
    problems.length > cases.length
      ? `each of the first ${cases.length} of ${problems.length} problems`
      : 'each problem';
  const caption = `One case of ${which}, with a few frames of each slice. The window shows every case and frame.`;
  return sectionIfAny('What was computed', cases, { caption });
}

export function layoutSections(view: WorkloadView): Section[] {
  return view.form === 'interactive' && !isLive(view) ? [slot('layouts')] : [];
}

export function studiedSections(view: WorkloadView): Section[] {
  return isLive(view) ? [] : studySections(view.run, view.workload).map((each) => fromSimple(each));
}

export function chartSections({ run, workload, results, form }: WorkloadView): Section[] {
  if (!results.some(isTimed)) return [];
  if (form === 'interactive') return [slot('chart')];
  // A study has drawn these cases already.
  if (run.studies?.get(workload.id)?.sections.some((each) => 'chart' in each)) return [];
  const chart = buildChart(workload, results, suggestChart(workload, results));
  return [section(headlineOf(workload, results).label, [{ kind: 'chart', chart }])];
}

export function spreadSections({ workload, results }: WorkloadView): Section[] {
  const choice = suggestChart(workload, results);
  // Where bars would be too many to read, so would their samples.
  if (choice.kind !== 'bars' || !results.some(isTimed)) return [];
  const samples = Object.fromEntries(results.map(({ index, evidence }) => [index, evidence?.samples.flat() ?? []]));
  const chart = buildChart(workload, results, { ...choice, kind: 'spread' }, samples);
  return [section('Spread of the samples', [{ kind: 'chart', chart }])];
}

export function rooflineSections(view: WorkloadView): Section[] {
  if (isLive(view)) return [];
  const { run, workload, shown, form } = view;
  const rooflines = rooflinesOf(run, workload, shown).map((chart) =>
    section(`Roofline of ${chart.device}`, [{ kind: 'chart', chart }, text(chart.provenance, 'muted')]),
  );
  return form === 'interactive' ? [...rooflines, slot('ceilings')] : rooflines;
}
