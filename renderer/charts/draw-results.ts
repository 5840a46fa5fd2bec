import type { ChartPoint } from '../../app/model/chart.ts';
import type { AnyChart } from '../../app/present/charts/any-chart.ts';
import { drawCurves } from './curves.ts';
import { pagingOf } from './pages.ts';
import { drawRoofline } from './roofline.ts';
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
export function drawingOf(whole: AnyChart, look: Look, page?: number): Drawing {
  if (whole.kind === 'roofline') return drawRoofline(whole, look);
  if (whole.kind === 'curves') return drawCurves(whole, look, () => undefined);
  const { draw, valuesOf } = KINDS[whole.kind];
  const points = whole.series.flatMap((series) => series.points);
  return draw(page === undefined ? whole : pagingOf(whole).pageAt(page), rangeOf(points, valuesOf), look);
}
