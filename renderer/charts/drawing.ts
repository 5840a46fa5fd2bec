import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
  type ChartConfiguration,
  type LegendItem,
} from 'chart.js';
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';
import type { ChartPoint } from '../../app/model/chart.ts';
import { formatNumber } from '../../app/model/format.ts';
import type { Estimate } from '../../app/model/results/result.ts';
import { FONT_FAMILY, type Look } from './look.ts';

Chart.register(BarController, LineController, ScatterController, MatrixController);
Chart.register(BarElement, LineElement, PointElement, MatrixElement);
Chart.register(CategoryScale, LinearScale, LogarithmicScale, Legend, Tooltip);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.locale = 'en-US';
Chart.defaults.font.family = FONT_FAMILY;

/** A chart as the canvas needs it. `config` is made afresh for each canvas, since chart.js writes to it. */
export interface Drawing {
  height: number;
  config: () => ChartConfiguration;
  /** What a click on an element opens. */
  targetAt?: (dataset: number, element: number) => number | undefined;
}

/** The values of a whole chart, so that all its pages share one scale. */
export interface Range {
  least: number;
  most: number;
}

export function rangeOf(points: ChartPoint[], valuesOf: (point: ChartPoint) => number[]): Range {
  const values = points.flatMap(valuesOf);
  return {
    least: values.reduce((a, b) => Math.min(a, b), Infinity),
    most: values.reduce((a, b) => Math.max(a, b), -Infinity),
  };
}

/** One very wide interval is cut off rather than allowed to flatten every other value. */
export function reachOf({ value, interval }: Estimate): number[] {
  return interval && value > 0 ? [Math.max(interval[0], value / 1.3), Math.min(interval[1], value * 1.3)] : [value];
}

export function axisStyle(title: string, look: Look, { grid = true } = {}) {
  return {
    title: { display: title !== '', text: title, color: look.muted, font: { weight: 550 } },
    ticks: { color: look.muted },
    grid: { display: grid, color: look.line },
    border: { color: look.line },
  };
}

export function linearAxis(title: string, look: Look) {
  const style = axisStyle(title, look);
  return { ...style, type: 'linear' as const, ticks: { ...style.ticks, maxTicksLimit: 8 } };
}

/** A logarithmic axis says so, and is labelled at 1, 2 and 5. */
export function valueAxis(title: string, scale: 'linear' | 'log', look: Look) {
  if (scale === 'linear') return linearAxis(title, look);
  return {
    ...axisStyle(`${title} · log scale`, look),
    type: 'logarithmic' as const,
    afterBuildTicks(axis: { ticks: { value: number }[] }) {
      axis.ticks = axis.ticks.filter(({ value }) => /^[125]\.0e/.test(value.toExponential(1)));
    },
    ticks: { color: look.muted, callback: (value: string | number) => String(Number(Number(value).toPrecision(3))) },
  };
}

export function legendStyle(title: string, seriesCount: number, look: Look) {
  return {
    display: seriesCount > 1,
    align: 'end' as const,
    onClick: () => undefined,
    labels: {
      color: look.text,
      usePointStyle: true,
      boxHeight: 8,
      boxWidth: 8,
      padding: 12,
      // The title is a first entry without a swatch: chart.js would give it a line of its own.
      generateLabels: (chart: Chart): LegendItem[] => [
        { text: title, fontColor: look.muted, fillStyle: 'transparent', lineWidth: 0 },
        ...Chart.defaults.plugins.legend.labels.generateLabels(chart),
      ],
    },
  };
}

export function describeEstimate(
  { value, interval, isWarned }: Estimate & Pick<ChartPoint, 'isWarned'>,
  unit: string,
): string {
  const bounds = interval ? ` (${formatNumber(interval[0])} to ${formatNumber(interval[1])})` : '';
  return `${formatNumber(value)} ${unit}${bounds}${isWarned ? ', with a warning' : ''}`;
}
