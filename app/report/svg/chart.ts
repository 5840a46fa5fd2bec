import type { Plugin } from 'chart.js';
import { drawingOf, pagingOf, type AnyChart } from '../../present/charts/any-chart.ts';
import { Chart } from '../../present/charts/chart-js.ts';
import type { Drawing } from '../../present/charts/drawing.ts';
import { markup, type Markup } from '../markup.ts';
import { SvgRecorder } from './recorder.ts';
import { REPORT_THEME } from './theme.ts';

export const PAGE_WIDTH = 860;

/** A picture cannot break across printed pages, so a taller chart is drawn in pieces. */
const MAX_PIECE_HEIGHT = 800;

/** A plugin that puts each element's tooltip around its shapes. */
function titles(recorder: SvgRecorder, { tooltipAt }: Drawing): Plugin {
  return {
    id: 'titles',
    beforeDatasetDraw(_chart, { index, meta }) {
      meta.data.forEach((element, at) => {
        const tooltip = tooltipAt?.(index, at);
        const shape = element as unknown as { draw: (...args: unknown[]) => void };
        const draw = shape.draw.bind(shape);
        // chart.js also draws the bars that are missing from a group, with no size.
        shape.draw = (...args) =>
          tooltip && recorder.titled([tooltip.heading, ...tooltip.lines].join('\n'), () => draw(...args));
      });
    },
  };
}

function svgOf(drawing: Drawing, width: number): Markup {
  const { title, height, config } = drawing;
  const recorder = new SvgRecorder(width, height);
  new Chart(recorder.canvas, {
    ...config,
    options: { ...config.options, responsive: false },
    plugins: [...(config.plugins ?? []), titles(recorder, drawing)],
  }).destroy();
  return markup`<svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label="${title}">${recorder.shapes}</svg>`;
}

/** A chart with its legend, in the fewest pictures of even size that each fit a printed page. */
export function chartSvg(chart: AnyChart, width = chart.kind === 'curves' ? PAGE_WIDTH / 2 : PAGE_WIDTH): Markup[] {
  const paging = pagingOf(chart);
  if (paging.total === 0) return [];
  const size = Math.ceil(paging.total / Math.ceil(drawingOf(chart, REPORT_THEME).height / MAX_PIECE_HEIGHT));
  return Array.from({ length: Math.ceil(paging.total / size) }, (_, at) =>
    svgOf(drawingOf(chart, REPORT_THEME, paging.cut(at * size, size)), width),
  );
}
