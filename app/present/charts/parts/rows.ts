// What the charts with labelled rows or groups of bars have in common.
import type { ChartDataset, Plugin, Scale } from 'chart.js';
import type { ChartData, ChartPoint } from '../../../model/chart.ts';
import type { Theme } from '../drawing.ts';
import { axisStyle, ofHeight } from './axes.ts';
import { layer, penOf, shortened } from './pen.ts';

/** The ticks and the title of the value axis above the rows. */
export const VALUE_AXIS_HEIGHT = 50;
export const ABOVE_ROWS = { position: 'top' as const, ...ofHeight(VALUE_AXIS_HEIGHT) };

const LABEL_GAP = 12;

/** The points by series and then by category, and how many bars the fullest category has. */
export function gridOf({ categories, series }: ChartData): { grid: (ChartPoint | undefined)[][]; depth: number } {
  const grid = series.map(({ points }) => categories.map((_, at) => points.find(({ category }) => category === at)));
  return { grid, depth: Math.max(1, ...categories.map((_, at) => grid.filter((row) => row[at]).length)) };
}

/** `endsOf` gives the value of a bar from zero, or both of its ends. */
export function barData(
  data: ChartData,
  theme: Theme,
  shape: Partial<ChartDataset<'bar'>>,
  endsOf: (point: ChartPoint) => number | [number, number] = ({ value }) => value,
): { labels: string[]; datasets: ChartDataset<'bar'>[] } {
  return {
    labels: data.categories.map(({ label }) => label),
    datasets: gridOf(data).grid.map((points, dataset) => ({
      ...shape,
      data: points.map((point) => (point ? endsOf(point) : null)),
      backgroundColor: theme.series(dataset),
      pointStyle: 'rectRounded',
    })),
  };
}

/** The `y` axis, with the first row at the top, and a plugin that writes its title above the labels. */
export function rowAxis(title: string, rows: { label: string }[], theme: Theme) {
  const fitted = (axis: Scale, text: string, weight: number): { text: string; width: number } => {
    const pen = penOf(axis);
    pen.font = `${weight} 12px ${theme.font}`;
    const fitting = shortened(text, (each) => pen.measureText(each).width < axis.maxWidth - 2 * LABEL_GAP);
    return { text: fitting, width: pen.measureText(fitting).width };
  };
  const y = {
    ...axisStyle('', theme, { grid: false }),
    type: 'category' as const,
    // By position, since a category scale would merge equal labels.
    labels: rows.map((_, at) => String(at)),
    offset: true,
    reverse: false,
    afterFit: (axis: Scale) => (axis.width = Math.max(axis.width, fitted(axis, title, 550).width + LABEL_GAP)),
    ticks: {
      color: theme.text,
      autoSkip: false,
      callback(this: Scale, at: string | number) {
        return fitted(this, rows[Number(at)].label, 400).text;
      },
    },
  };
  const rowTitle = layer('over', theme, (pen, { scales, chartArea }) => {
    pen.fillStyle = theme.muted;
    pen.textAlign = 'right';
    pen.fillText(fitted(scales.y, title, 550).text, chartArea.left - LABEL_GAP, chartArea.top - 17);
  });
  return { y, rowTitle };
}

/** About the room that the longest of these figures needs beside the plot. */
export function roomFor(figures: string[]): number {
  return 12 + 7 * figures.reduce((most, { length }) => Math.max(most, length), 0);
}

/** A plugin that writes figures to the right of the plot, level with their bars. */
export function marginFigures(
  theme: Theme,
  figureAt: (dataset: number, element: number) => string | undefined,
): Plugin {
  return layer('over', theme, (pen, chart) => {
    for (const { index, data } of chart.getSortedVisibleDatasetMetas()) {
      for (const [at, { y }] of data.entries()) pen.fillText(figureAt(index, at) ?? '', chart.chartArea.right + 8, y);
    }
  });
}
