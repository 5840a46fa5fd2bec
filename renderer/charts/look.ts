import { MediaQuery } from 'svelte/reactivity';
import { seriesColour } from '../../app/present/charts/palette.ts';

/** The page's colours, which a canvas cannot take from the style sheet by itself. */
export interface Look {
  text: string;
  muted: string;
  line: string;
  surface: string;
  warn: string;
  series(index: number): string;
}

export const FONT_FAMILY = "'Inter Variable', system-ui, sans-serif";

const prefersDark = new MediaQuery('prefers-color-scheme: dark');

/** Reactive: whatever reads it runs again when the theme changes. */
export function currentLook(): Look {
  const theme = prefersDark.current ? 'dark' : 'light';
  const style = getComputedStyle(document.documentElement);
  const [text, muted, line, surface, warn] = ['text', 'muted', 'line', 'surface', 'warn'].map((name) =>
    style.getPropertyValue(`--${name}`),
  );
  return { text, muted, line, surface, warn, series: (index) => seriesColour(index, theme) };
}
