import type { ChartData } from '../../model/chart.ts';
import type { AnyChart } from '../../present/charts/any-chart.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { drawCurves } from './curves.ts';
import { seriesClass } from './frame.ts';
import { drawHeatmap } from './heatmap.ts';
import { drawLines, lineClass, marker } from './lines.ts';
import { dot, drawRoofline } from './roofline.ts';
import { drawRows } from './rows.ts';
import { drawStacked } from './stacked.ts';

const KINDS = { bars: drawRows, stacked: drawStacked, lines: drawLines, heatmap: drawHeatmap, spread: drawRows };

function legend({ kind, series, seriesTitle }: ChartData): Content {
  if (kind === 'heatmap' || series.length < 2) return null;
  const entries = series.map(({ label }, at) => {
    const swatch =
      kind === 'lines'
        ? markup`<path class="${lineClass(at)}" d="M0 6H22"/>${marker(at, 11, 6)}`
        : markup`<rect class="fill" x="10" width="12" height="12" rx="2"/>`;
    return markup`<span><svg class="${seriesClass(at)}" width="22" height="12" aria-hidden="true">${swatch}</svg>${label}</span>`;
  });
  return markup`<p class="legend"><b>${seriesTitle}</b>${entries}</p>`;
}

/** A chart with its legend, in as many pictures as it needs printed pages. Curves are half a page wide. */
export function chartSvg(chart: AnyChart): Markup[] {
  if (chart.kind === 'curves') {
    const entries = chart.curves.map(
      ({ label }, at) =>
        markup`<span><svg class="${seriesClass(at)}" width="22" height="12" aria-hidden="true"><path class="${lineClass(at)}" d="M0 6H22"/></svg>${label}</span>`,
    );
    return [markup`${entries.length > 1 && markup`<p class="legend">${entries}</p>`}${drawCurves(chart)}`];
  }
  if (chart.kind === 'roofline') {
    const entries = chart.series.map(
      ({ label, colour, isHollow }) =>
        markup`<span><svg class="${seriesClass(colour)}" width="12" height="12" aria-hidden="true">${dot(6, 6, isHollow)}</svg>${label}</span>`,
    );
    return [markup`<p class="legend"><b>Cases</b>${entries}</p>${drawRoofline(chart)}`];
  }
  if (chart.series.length === 0) return [];
  return KINDS[chart.kind](chart).map((piece) => markup`${legend(chart)}${piece}`);
}
