import { chartCaution } from '../../analysis/findings/warnings.ts';
import type { ChartData } from '../../model/chart.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { seriesClass } from '../svg/frame.ts';
import { drawHeatmap } from '../svg/heatmap.ts';
import { drawLines, lineClass, marker } from '../svg/lines.ts';
import { drawRows } from '../svg/rows.ts';
import { drawStacked } from '../svg/stacked.ts';

const KINDS: Record<ChartData['kind'], { draw: (chart: ChartData) => Markup[]; reading: string }> = {
  bars: { draw: drawRows, reading: 'Bars are medians, and whiskers their 95 % intervals.' },
  stacked: { draw: drawStacked, reading: 'Pieces are shares of the median beside each bar.' },
  lines: { draw: drawLines, reading: 'Points are medians, and vertical strokes their 95 % intervals.' },
  heatmap: { draw: drawHeatmap, reading: 'Cells are medians; their intervals are in the table.' },
  spread: {
    draw: drawRows,
    reading: 'Dots are samples. The band holds their middle half, and the stroke is the median.',
  },
};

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

export function figure(chart: ChartData, heading: string, caption = ''): Content {
  if (chart.series.length === 0) return null;
  const { draw, reading } = KINDS[chart.kind];
  const rows = chart.kind === 'heatmap' ? chart.seriesTitle : chart.kind !== 'lines' && chart.categoryTitle;
  const caution = chartCaution(chart);
  return draw(chart).map(
    (piece, at) => markup`<figure>
      <figcaption><b>${heading}${at > 0 && ', continued'}</b> ${at === 0 && caption} ${rows && `Rows: ${rows}.`} ${reading}${caution && markup` <span class="warn">${caution}</span>`}</figcaption>
      ${legend(chart)}<div class="scroll">${piece}</div>
    </figure>`,
  );
}
