import type { Scale } from 'chart.js';
import type { Theme } from '../drawing.ts';
import { axisStyle } from './axes.ts';
import { layer, penOf, shortened } from './pen.ts';

const LABEL_GAP = 12;

/** The `y` axis, with the first row at the top, and a plugin that writes its title above the labels. */
export function rowAxis(title: string, rows: { label: string }[], theme: Theme) {
  const fitted = (axis: Scale, text: string, weight: number): { text: string; width: number } => {
    const pen = penOf(axis);
    pen.font = `${weight} 12px ${theme.font}`;
    const fitting = shortened(text, (each) => pen.measureText(each).width < axis.maxWidth - 2 * LABEL_GAP);
    return { text: fitting, width: pen.measureText(fitting).width };
  };
  const y = {
    ...axisStyle('', theme, { grid: false }),
    type: 'category' as const,
    // By position, since a category scale would merge equal labels.
    labels: rows.map((_, at) => String(at)),
    offset: true,
    reverse: false,
    afterFit: (axis: Scale) => (axis.width = Math.max(axis.width, fitted(axis, title, 550).width + LABEL_GAP)),
    ticks: {
      color: theme.text,
      autoSkip: false,
      callback(this: Scale, at: string | number) {
        return fitted(this, rows[Number(at)].label, 400).text;
      },
    },
  };
  const rowTitle = layer('over', theme, (pen, { scales, chartArea }) => {
    pen.fillStyle = theme.muted;
    pen.textAlign = 'right';
    pen.fillText(fitted(scales.y, title, 550).text, chartArea.left - LABEL_GAP, chartArea.top - 17);
  });
  return { y, rowTitle };
}
