import type { ChartConfiguration, Scale } from 'chart.js';
import type { Estimate } from '../../../model/results/result.ts';
import type { Tone } from '../../../model/table.ts';
import { clamp } from '../../../model/numbers.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { formatTick } from '../figures.ts';
import { fixedAxis, ofHeight } from '../parts/axes.ts';
import { rangeOf } from '../parts/estimates.ts';
import { barValues, intervals } from '../parts/intervals.ts';
import { layer, roomFor, strokeLines } from '../parts/pen.ts';
import { rowAxis } from '../parts/row-axis.ts';

/** Ratios of speed, as bars that start from a line at 1×. */
export interface Speedups {
  kind: 'speedups';
  title: string;
  subject: string;
  rowTitle: string;
  /** Says which side gains in which direction. */
  valueTitle: string;
  rows: (Estimate & { label: string; figure: string; tone: Tone })[];
}

const AXIS_HEIGHT = 50;
const ROW_HEIGHT = { most: 28, least: 16, room: 330 };
/** A narrower axis would make noise look like a difference. */
const LEAST_REACH = 1.25;
const MARGIN = 1.12;
/** The finest set of which few enough fit the axis gives its ticks, and their reciprocals too. */
const TICK_SETS = [
  [1.1, 1.2, 1.3, 1.4],
  [1.25, 1.5, 2, 3],
  [2, 5, 10, 20, 50, 100],
  [10, 100, 1e3, 1e4, 1e5, 1e6],
];

function draw({ title, rowTitle, valueTitle, rows }: Speedups, theme: Theme): Drawing {
  const { suggestedMin, suggestedMax } = rangeOf(rows, 'log');
  const range: [number, number] = [
    Math.min(suggestedMin / MARGIN, 1 / LEAST_REACH),
    Math.max(suggestedMax * MARGIN, LEAST_REACH),
  ];
  const reach = Math.max(1 / range[0], range[1]);
  const steps = TICK_SETS.find((set) => reach <= 1.1 * Math.max(...set)) ?? TICK_SETS[TICK_SETS.length - 1];
  const ticks = [...steps.map((step) => Number((1 / step).toPrecision(2))).reverse(), 1, ...steps];
  const axis = fixedAxis(valueTitle, theme, range, 'log');
  const { y, rowTitle: titleLayer } = rowAxis(rowTitle, rows, theme);
  const bars = { estimateAt: (_: number, at: number) => rows[at], horizontal: true };
  const values = barValues(theme, {
    ...bars,
    base: 1,
    labelAt: (_, at) => rows[at].figure,
    colourOf: () => theme.surface,
  });
  const line = layer('over', theme, (pen, { scales, chartArea }) => {
    const one = scales.x.getPixelForValue(1);
    pen.lineWidth = 1.5;
    strokeLines(pen, [
      [
        [one, chartArea.top],
        [one, chartArea.bottom],
      ],
    ]);
  });
  const config: ChartConfiguration<'bar'> = {
    type: 'bar',
    data: {
      datasets: [
        {
          data: rows.map(({ value }) => value),
          base: 1,
          backgroundColor: rows.map(({ tone }) => theme[tone]),
          maxBarThickness: 20,
          barPercentage: 1,
          categoryPercentage: 0.82,
          borderRadius: 3,
        },
      ],
    },
    options: {
      indexAxis: 'y',
      layout: { padding: { right: roomFor(rows.map(({ figure }) => figure)) } },
      scales: {
        x: {
          ...axis,
          ...ofHeight(AXIS_HEIGHT),
          position: 'top',
          ticks: { ...axis.ticks, callback: (value) => `${formatTick(Number(value))}×` },
          afterBuildTicks: (scale: Scale) =>
            (scale.ticks = ticks.flatMap((value) => (value >= range[0] && value <= range[1] ? { value } : []))),
        },
        y,
      },
    },
    plugins: [line, intervals(theme, bars), values, titleLayer],
  };
  const rowHeight = Math.round(clamp(ROW_HEIGHT.room / rows.length, ROW_HEIGHT.least, ROW_HEIGHT.most));
  return {
    title,
    height: AXIS_HEIGHT + rows.length * rowHeight + 10,
    config,
    tooltipAt: (_, at) => ({ heading: rows[at].label, lines: [rows[at].figure] }),
  };
}

export const speedups: Kind<Speedups> = {
  reading: 'Whiskers are 95 % intervals. A grey bar shows no clear difference.',
  draw,
};
