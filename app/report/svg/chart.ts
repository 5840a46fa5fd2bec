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

/** A plugin that groups each element's shapes under a title, which browsers show as a tooltip. */
function titles({ shapes }: SvgRecorder, { tooltipAt }: Drawing): Plugin {
  return {
    id: 'titles',
    beforeDatasetDraw(_chart, { index, meta }) {
      meta.data.forEach((element, at) => {
        const shape = element as unknown as { draw: (...args: unknown[]) => void };
        const draw = shape.draw.bind(shape);
        shape.draw = (...args) => {
          const before = shapes.length;
          draw(...args);
          const drawn = shapes.splice(before);
          const tooltip = drawn.length > 0 && tooltipAt?.(index, at);
          // A bar that is missing from its group is drawn with no size, and has no tooltip.
          if (tooltip)
            shapes.push(markup`<g><title>${[tooltip.heading, ...tooltip.lines].join('\n')}</title>${drawn}</g>`);
        };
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
