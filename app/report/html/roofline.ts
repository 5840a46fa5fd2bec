import type { Run } from '../../model/results/run.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { ROOFLINE_READING, rooflinesOf } from '../../present/charts/roofline-chart.ts';
import { markup, type Content } from '../markup.ts';
import { seriesClass } from '../svg/frame.ts';
import { dot, drawRoofline } from '../svg/roofline.ts';

export function rooflineFigures(run: Run, workload: WorkloadInfo): Content {
  return rooflinesOf(run, workload, run.results).map((roofline) => {
    const entries = roofline.series.map(
      ({ label, colour, isHollow }) =>
        markup`<span><svg class="${seriesClass(colour)}" width="12" height="12" aria-hidden="true">${dot(6, 6, isHollow)}</svg>${label}</span>`,
    );
    return markup`<figure>
      <figcaption><b>Roofline of ${roofline.device}</b> ${ROOFLINE_READING} ${roofline.provenance}</figcaption>
      <p class="legend"><b>Cases</b>${entries}</p><div class="scroll">${drawRoofline(roofline)}</div>
    </figure>`;
  });
}
