import type { ChartData, ChartPoint } from '../../app/model/chart.ts';
import { drawBars } from './bars.ts';
import { rangeOf, reachOf, type Drawing } from './drawing.ts';
import { drawHeatmap } from './heatmap.ts';
import { drawLines } from './lines.ts';
import type { Look } from './look.ts';
import { drawSpread } from './spread.ts';
import { drawStacked } from './stacked.ts';

const KINDS = {
  bars: { draw: drawBars, valuesOf: reachOf },
  stacked: { draw: drawStacked, valuesOf: reachOf },
  lines: { draw: drawLines, valuesOf: reachOf },
  heatmap: { draw: drawHeatmap, valuesOf: ({ value }: ChartPoint) => [value] },
  spread: { draw: drawSpread, valuesOf: ({ value, samples = [] }: ChartPoint) => [value, ...samples] },
};

/** Draws one page on the scale of the whole chart. */
export function drawResults(whole: ChartData, page: ChartData, look: Look): Drawing {
  const { draw, valuesOf } = KINDS[whole.kind];
  const points = whole.series.flatMap((series) => series.points);
  return draw(page, rangeOf(points, valuesOf), look);
}
