import { projectionKey } from '../../analysis/compare/matching.ts';
import { formatParams } from '../../model/format.ts';
import type { Curves } from '../../model/results/figure.ts';
import { isTimed } from '../../model/results/result.ts';
import type { FullRun } from '../../model/results/run.ts';
import { varyingAxes } from '../../model/workloads/axes.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { drawableOf } from '../../present/charts/figures.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { chartSvg } from '../svg/chart.ts';
import { drawSlice, MAX_FRAMES } from '../svg/slice.ts';
import { warningList, withParams } from './blocks.ts';

const MAX_PROBLEMS = 4;

function curvesFigure(figure: Curves): Markup {
  return markup`<figure><b>${figure.title}</b>${chartSvg(figure)}</figure>`;
}

/** The cases' own figures. Variants of a problem compute the same thing, so its first case stands for all. */
export function computedFigures(run: FullRun, workload: WorkloadInfo): Content {
  const results = run.results.filter(
    (result) => result.workload === workload.id && isTimed(result) && result.evidence.figures?.length,
  );
  if (results.length === 0) return null;
  const problemAxes = workload.axes.filter(({ role }) => role === 'problem').map(({ id }) => id);
  const problems = [...Map.groupBy(results, ({ params }) => projectionKey(params, problemAxes)).values()];
  const varying = varyingAxes(workload.axes, results).map(({ id }) => id);

  const drawn = problems.slice(0, MAX_PROBLEMS).map(([{ index, device, params, evidence, warnings = [] }]) => {
    const { slices, curves, caution } = drawableOf(evidence.figures ?? []);
    return markup`<div class="computed">
      <p class="caption"><b>Case ${index + 1}</b> on ${device.name} ${withParams(formatParams(params, varying))}</p>
      ${warningList(warnings.map((text) => `Warning: ${text}`))}${caution && markup`<p class="card">${caution}</p>`}
      ${slices.map((slice) => markup`<figure class="scroll">${drawSlice(slice)}</figure>`)}
      <div class="pair">${curves.map(curvesFigure)}</div></div>`;
  });
  const which =
    problems.length > MAX_PROBLEMS
      ? `each of the first ${MAX_PROBLEMS} of ${problems.length} problems`
      : 'each problem';
  return markup`<h3>What was computed</h3>
    <p class="caption muted">One case of ${which}, with up to ${MAX_FRAMES} frames of a slice. The window shows every case and frame.</p>${drawn}`;
}
