import { chartCaution } from '../../analysis/findings/warnings.ts';
import type { ChartData } from '../../model/chart.ts';
import { readingOf } from '../../present/charts/any-chart.ts';
import { markup, type Content } from '../markup.ts';
import { chartSvg } from '../svg/chart.ts';

export function figure(chart: ChartData, heading: string, caption = ''): Content {
  const caution = chartCaution(chart);
  return chartSvg(chart).map(
    (piece, at) => markup`<figure>
      <figcaption><b>${heading}${at > 0 && ', continued'}</b> ${at === 0 && caption} ${readingOf(chart)}${caution && markup` <span class="warn">${caution}</span>`}</figcaption>
      <div class="scroll">${piece}</div>
    </figure>`,
  );
}
