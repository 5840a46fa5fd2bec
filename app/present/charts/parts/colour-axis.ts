import type { Plugin } from 'chart.js';
import type { Theme } from '../drawing.ts';
import { heatColour } from '../palette.ts';
import { fixedAxis, ofHeight } from './axes.ts';
import { layer } from './pen.ts';

const STEPS = 64;
const BAR = { gap: 6, height: 9, tick: 4 };

/** With its ticks and title. */
export const COLOUR_AXIS_HEIGHT = 60;

/** The key to the heat colours. It is an axis, named `colour`, along which `colourAxisBar` paints them. */
export function colourAxis(title: string, theme: Theme, [from, to]: [number, number], scale?: 'linear' | 'log') {
  return {
    // An axis needs some length.
    ...fixedAxis(title, theme, [from, from === to ? 2 * from || 1 : to], scale),
    axis: 'x' as const,
    position: 'bottom' as const,
    offset: false,
    ...ofHeight(COLOUR_AXIS_HEIGHT),
    grid: { drawOnChartArea: false, tickLength: BAR.gap + BAR.height + BAR.tick, tickColor: 'transparent' },
    border: { display: false },
  };
}

export function colourAxisBar(theme: Theme): Plugin {
  return layer('over', theme, (pen, { scales: { colour: axis } }) => {
    const top = axis.top + BAR.gap;
    pen.fillStyle = theme.muted;
    for (const at of axis.ticks.keys()) pen.fillRect(axis.getPixelForTick(at) - 0.5, top + BAR.height, 1, BAR.tick);
    for (let step = 0; step < STEPS; step++) {
      const left = axis.left + (axis.width * step) / STEPS;
      pen.fillStyle = heatColour(step / (STEPS - 1));
      // Steps overlap, or the page would show between them.
      pen.fillRect(left, top, Math.min((2 * axis.width) / STEPS, axis.right - left), BAR.height);
    }
  });
}
