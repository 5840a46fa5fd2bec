import { encode } from 'fast-png';
import type { Theme } from '../../present/charts/drawing.ts';
import { LEVEL_COLOURS } from '../../present/charts/figures.ts';
import { onSeriesColour, SERIES_COLOUR_COUNT, seriesColour } from '../../present/charts/palette.ts';

/** Colours are variables of the report's style sheet, so one drawing serves for light, dark and print. */
export const REPORT_THEME: Theme = {
  font: 'sans-serif',
  text: 'var(--ink)',
  muted: 'var(--muted)',
  line: 'var(--rule)',
  warn: 'var(--warn)',
  bad: 'var(--bad)',
  good: 'var(--good)',
  surface: 'var(--page)',
  series: (index) => `var(--s${index % SERIES_COLOUR_COUNT})`,
  onSeries: (index) => `var(--on-s${index % SERIES_COLOUR_COUNT})`,
  picture(data, width) {
    const png = encode({ data, width, height: data.length / width, channels: 1, palette: LEVEL_COLOURS });
    return `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
  },
};

export function seriesVariables(scheme: 'light' | 'dark'): string {
  return Array.from(
    { length: SERIES_COLOUR_COUNT },
    (_, at) => `--s${at}: ${seriesColour(at, scheme)}; --on-s${at}: ${onSeriesColour(at, scheme)};`,
  ).join(' ');
}

export const CHART_STYLES = `
.chart { display: block; width: 100%; fill: none; stroke-linejoin: round; image-rendering: pixelated }
.chart text { white-space: pre }
.scroll > .chart, .slice, .frames { min-width: 620px }
.slice { display: grid; grid-template-columns: 2fr 1fr; align-items: center }
.frames { display: grid }
.frames small { display: block; margin-left: 3.9rem }
${[2, 3, 4].map((count) => `.columns-${count} { grid-template-columns: repeat(${count}, 1fr) }`).join('\n')}`;
