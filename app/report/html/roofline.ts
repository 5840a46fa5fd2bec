import type { Run } from '../../model/results/run.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { ROOFLINE_READING, rooflinesOf } from '../../present/charts/roofline-chart.ts';
import { markup, type Content } from '../markup.ts';
import { chartSvg } from '../svg/chart.ts';

export function rooflineFigures(run: Run, workload: WorkloadInfo): Content {
  return rooflinesOf(run, workload, run.results).map((roofline) => {
    return markup`<figure>
      <figcaption><b>Roofline of ${roofline.device}</b> ${ROOFLINE_READING} ${roofline.provenance}</figcaption>
      <div class="scroll">${chartSvg(roofline)}</div>
    </figure>`;
  });
}
