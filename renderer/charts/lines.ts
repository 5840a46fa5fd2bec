import type { ChartConfiguration, PointStyle } from 'chart.js';
import type { ChartData } from '../../app/model/chart.ts';
import { SERIES_COLOUR_COUNT } from '../../app/present/charts/palette.ts';
import { axisStyle, describeEstimate, legendStyle, valueAxis, type Drawing, type Range } from './drawing.ts';
import { intervalsPlugin } from './intervals.ts';
import type { Look } from './look.ts';

/** Shapes tell the lines apart where colours do not. */
const POINT_STYLES: PointStyle[] = ['circle', 'rect', 'triangle', 'rectRot'];

export function drawLines(data: ChartData, range: Range, look: Look): Drawing {
  const { categories, series } = data;
  const isLog = categories.every(({ position }) => position !== undefined);
  const positions = categories.map(({ position }, at) => position ?? at);

  const config = (): ChartConfiguration<'line'> => ({
    type: 'line',
    data: {
      datasets: series.map(({ label, points }, dataset) => ({
        label,
        data: points.map(({ category, value }) => ({ x: positions[category], y: value })),
        borderColor: look.series(dataset),
        backgroundColor: look.series(dataset),
        borderWidth: 2,
        borderDash: dataset < SERIES_COLOUR_COUNT ? [] : [6, 4],
        pointStyle: POINT_STYLES[dataset % POINT_STYLES.length],
        pointRadius: points.length > 60 ? 1.5 : 3.5,
        pointHitRadius: 6,
        clip: false,
      })),
    },
    options: {
      layout: { padding: { right: 12, top: 6 } },
      scales: {
        x: {
          ...axisStyle(data.categoryTitle + (isLog ? ' · log scale' : ''), look),
          type: isLog ? 'logarithmic' : 'linear',
          min: Math.min(...positions),
          max: Math.max(...positions),
          afterBuildTicks: (axis) => (axis.ticks = positions.map((value) => ({ value }))),
          ticks: { color: look.text, callback: (value) => categories[positions.indexOf(Number(value))]?.label },
        },
        y: {
          ...valueAxis(data.valueTitle, data.valueScale, look),
          suggestedMin: data.valueScale === 'log' ? range.least : 0,
          suggestedMax: range.most,
        },
      },
      plugins: {
        legend: legendStyle(data.seriesTitle, series.length, look),
        tooltip: {
          callbacks: {
            title: ([item]) => categories[series[item.datasetIndex].points[item.dataIndex].category].label,
            label({ datasetIndex, dataIndex }) {
              const { label, points } = series[datasetIndex];
              return `${label}: ${describeEstimate(points[dataIndex], data.unit)}`;
            },
          },
        },
      },
    },
    plugins: [
      intervalsPlugin({
        estimateAt: (dataset, element) => series[dataset].points[element],
        colourOf: (dataset) => `${look.series(dataset)}99`,
      }),
    ],
  });
  return {
    height: 350 + 12 * Math.max(0, series.length - 4),
    config,
    targetAt: (dataset, element) => series[dataset].points[element].index,
  };
}
