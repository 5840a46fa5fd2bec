import type { ChartData } from '../../model/chart.ts';
import { formatNumber } from '../../model/format.ts';

export interface Scale {
  /** From 0 to 1 along the axis; what lies beyond an end stops there. */
  fractionOf(value: number): number;
  ticks: { value: number; label: string }[];
}

const clamp = (fraction: number): number => Math.min(1, Math.max(0, fraction));

function tickOf(value: number): Scale['ticks'][number] {
  const isPlain = Math.abs(value) >= 1e-4 && Math.abs(value) < 1e7;
  const label = isPlain ? value.toLocaleString('en-US', { maximumSignificantDigits: 6 }) : formatNumber(value);
  return { value, label: label.replace(/\.?0+e/, 'e') };
}

function linearScale(least: number, most: number): Scale {
  const span = most - least || 1;
  const magnitude = 10 ** Math.floor(Math.log10(span / 6));
  const step = magnitude * ([1, 2, 2.5, 5].find((multiple) => multiple * magnitude >= span / 6) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return {
    fractionOf: (value) => clamp((value / step - first) / steps),
    ticks: Array.from({ length: steps + 1 }, (_, at) => tickOf((first + at) * step)),
  };
}

function logScale(least: number, most: number): Scale {
  const [low, high] = [Math.log10(least) - 0.1, Math.log10(most) + 0.1];
  const multiples = high - low > 3.5 ? [1] : [1, 2, 5];
  const stride = Math.ceil((high - low) / 9);
  const ticks = [];
  for (let power = Math.floor(low); power < high; power += stride) {
    ticks.push(...multiples.map((multiple) => multiple * 10 ** power));
  }
  return {
    fractionOf: (value) => clamp((Math.log10(Math.max(value, Number.MIN_VALUE)) - low) / (high - low)),
    ticks: ticks.filter((value) => value >= 10 ** low && value <= 10 ** high).map(tickOf),
  };
}

/** One wild interval or sample must not flatten every other figure, so they widen the axis only so far. */
const MAX_WIDENING = { linear: 1.5, log: 4 };

export function valueScaleOf(chart: ChartData): Scale {
  const points = chart.series.flatMap((series) => series.points);
  const values = points.map(({ value }) => value);
  const extremes = points.flatMap(({ value, interval, samples = [] }) => [
    value,
    ...(chart.kind === 'spread' ? [...samples.slice(0, 1), ...samples.slice(-1)] : (interval ?? [])),
  ]);
  const most = Math.min(Math.max(...extremes), Math.max(0, ...values) * MAX_WIDENING[chart.valueScale]);
  if (chart.valueScale === 'linear') return linearScale(Math.min(0, ...values), Math.max(0, most));
  return logScale(Math.max(Math.min(...extremes), Math.min(...values) / MAX_WIDENING.log), most);
}
