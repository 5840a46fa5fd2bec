import type { Scale } from 'chart.js';
import type { Theme } from '../drawing.ts';
import { formatTick } from '../figures.ts';

export function axisStyle(title: string, theme: Theme, { grid = true } = {}) {
  return {
    title: { display: title !== '', text: title, color: theme.muted, font: { weight: 550 } },
    ticks: { color: theme.muted },
    grid: { display: grid, color: theme.line },
    border: { color: theme.line },
  };
}

/** chart.js gives an axis at most half of a chart, which in a low chart is too little. */
export const ofHeight = (height: number) => ({ afterFit: (axis: Scale) => (axis.height = height) });

/** Breaks the title of an upright axis into lines, which chart.js would let run out of the picture. */
export function withWrappedTitle<Axis extends { title: { text: string } }>(axis: Axis, characters: number) {
  const line = `\\S.{0,${characters - 1}}`;
  // The rest if it fits; else up to a comma, up to a space, or as much as fits.
  const lines = axis.title.text.match(new RegExp(`${line}$|${line}(?<=,)(?= )|${line}(?= )|${line}`, 'g'));
  return { ...axis, title: { ...axis.title, text: lines ?? '' } };
}

/** 1, 2 and 5 where there is room, and powers of ten otherwise. */
function keepRoundTicks(axis: Scale): void {
  const round = Math.abs(Math.log10(axis.max / axis.min)) > 3.5 ? /^1\.00e/ : /^[125]\.00e/;
  const kept = axis.ticks.filter(({ value }) => round.test(value.toExponential(2)));
  if (kept.length > 1) axis.ticks = kept.map(({ value }) => ({ value }));
}

export function valueAxis(title: string, theme: Theme, scale: 'linear' | 'log' = 'linear') {
  const ticks = { color: theme.muted, maxRotation: 0, callback: (value: string | number) => formatTick(Number(value)) };
  return scale === 'linear'
    ? { ...axisStyle(title, theme), type: 'linear' as const, ticks: { ...ticks, maxTicksLimit: 9 } }
    : {
        ...axisStyle(`${title}, log scale`, theme),
        type: 'logarithmic' as const,
        ticks,
        afterBuildTicks: keepRoundTicks,
      };
}

/** An axis that runs from exactly one value to another, with ticks at the round values between. */
export function fixedAxis(title: string, theme: Theme, [from, to]: [number, number], scale?: 'linear' | 'log') {
  const axis = valueAxis(title, theme, scale);
  return {
    ...axis,
    min: Math.min(from, to),
    max: Math.max(from, to),
    reverse: from > to,
    ticks: { ...axis.ticks, includeBounds: false, autoSkipPadding: 8 },
  };
}
