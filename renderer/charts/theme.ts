import { Tooltip } from 'chart.js';
import { MediaQuery } from 'svelte/reactivity';
import { Chart } from '../../app/present/charts/chart-js.ts';
import type { Theme } from '../../app/present/charts/drawing.ts';
import { LEVEL_COLOURS } from '../../app/present/charts/figures.ts';
import { onSeriesColour, seriesColour } from '../../app/present/charts/palette.ts';

const FONT = "'Inter Variable', system-ui, sans-serif";

Chart.register(Tooltip);
Chart.defaults.font.family = FONT;

const prefersDark = new MediaQuery('prefers-color-scheme: dark');

function picture(levels: Uint8Array, columns: number): OffscreenCanvas {
  const image = new ImageData(columns, levels.length / columns);
  image.data.fill(255);
  levels.forEach((level, pixel) => image.data.set(LEVEL_COLOURS[level], 4 * pixel));
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

/** The page's colours, which a canvas cannot take from the style sheet. Its readers run again when they change. */
export function currentTheme(): Theme {
  const scheme = prefersDark.current ? 'dark' : 'light';
  const style = getComputedStyle(document.documentElement);
  const [text, muted, line, surface, good, warn, bad] = ['text', 'muted', 'line', 'surface', 'good', 'warn', 'bad'].map(
    (name) => style.getPropertyValue(`--${name}`),
  );
  const series = (index: number): string => seriesColour(index, scheme);
  const onSeries = (index: number): string => onSeriesColour(index, scheme);
  return { font: FONT, text, muted, line, surface, good, warn, bad, series, onSeries, picture };
}
