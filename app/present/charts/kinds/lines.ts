import type { ChartConfiguration, Scale } from 'chart.js';
import { fitsLogAxis, isSweptSize, sliceBy } from '../../../analysis/compare/dimensions.ts';
import type { ChartData } from '../../../model/chart.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { SERIES_COLOUR_COUNT } from '../palette.ts';
import { fixedAxis, valueAxis, withWrappedTitle } from '../parts/axes.ts';
import { extentOf, pointsOf, rangeOf, tooltipOf } from '../parts/estimates.ts';
import { intervals } from '../parts/intervals.ts';
import { legendOf } from '../parts/legend.ts';
import { lineStyle } from '../parts/line-style.ts';
import { MOST_BARS, pagesBySeries } from '../parts/pages.ts';
import { roomFor, shortened } from '../parts/pen.ts';

const HEIGHT = 320;
const MAX_LABEL_CHARACTERS = 24;

function draw(data: ChartData, theme: Theme, whole: ChartData): Drawing {
  const { categories, series } = data;
  const isLog = categories.every(({ position }) => position !== undefined);
  const positions = categories.map(({ position }, at) => position ?? at + 1);
  const labels = categories.map(({ label }) => shortened(label, ({ length }) => length <= MAX_LABEL_CHARACTERS));
  const [first, last] = extentOf(positions);
  const { legend, legendHeight } = legendOf(data.seriesTitle, series, theme);
  const config: ChartConfiguration<'line'> = {
    type: 'line',
    data: {
      datasets: series.map(({ points }, dataset) => ({
        ...lineStyle(dataset, theme),
        data: points.map(({ category, value }) => ({ x: positions[category], y: value })),
        pointRadius: points.length > 60 ? 1.5 : 3.5,
      })),
    },
    options: {
      layout: { padding: { right: 12, top: legend.display ? 0 : 16 } },
      scales: {
        x: {
          ...fixedAxis(
            data.categoryTitle,
            theme,
            first < last ? [first, last] : [first / 2, first * 1.5],
            isLog ? 'log' : 'linear',
          ),
          afterBuildTicks: (axis: Scale) => (axis.ticks = positions.map((value) => ({ value }))),
          // chart.js makes room at the left for the first slanted label only.
          afterFit: (axis: Scale) =>
            axis.labelRotation && (axis.paddingLeft = Math.max(axis.paddingLeft, roomFor(labels))),
          ticks: { color: theme.text, callback: (value: string | number) => labels[positions.indexOf(Number(value))] },
        },
        y: {
          ...withWrappedTitle(valueAxis(data.valueTitle, theme, data.valueScale), 35),
          ...rangeOf(pointsOf(whole), data.valueScale),
        },
      },
      plugins: { legend },
    },
    plugins: [intervals(theme, { estimateAt: (dataset, element) => series[dataset].points[element], opacity: 0.6 })],
  };
  return {
    title: data.title,
    height: legendHeight + HEIGHT,
    config,
    tooltipAt: (dataset, element) => tooltipOf(data, dataset, series[dataset].points[element]),
  };
}

export const lines: Kind<ChartData> = {
  reading: 'Points are medians, and vertical strokes their 95 % intervals.',
  draw,
  pages: (data) => pagesBySeries(data, 'lines', SERIES_COLOUR_COUNT),
  picker: {
    name: 'Lines',
    suits: (varying) => varying.some(fitsLogAxis),
    wantsAsX: ({ axis }) => !!axis?.isSize,
    suggest(varying, results) {
      const isLongList = varying.length === 1 && results.length > MOST_BARS;
      const x = varying.find(isLongList ? fitsLogAxis : isSweptSize);
      const others = varying.filter((each) => each !== x);
      return !!x && sliceBy(others, results).length <= SERIES_COLOUR_COUNT && { fit: 2, x, series: others[0] };
    },
    arrange: ({ across, down }, rest) => ({ across, down: [...down, ...rest] }),
  },
};
