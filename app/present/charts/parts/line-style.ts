import type { Theme } from '../drawing.ts';
import { SERIES_COLOUR_COUNT } from '../palette.ts';

/** Shapes tell series apart in grey print too. Their count is prime to the colours', so pairs seldom repeat. */
const POINT_STYLES = ['circle', 'rect', 'triangle', 'rectRot', 'crossRot'] as const;

export function lineStyle(series: number, theme: Theme) {
  return {
    borderColor: theme.series(series),
    backgroundColor: theme.series(series),
    borderWidth: 2,
    borderJoinStyle: 'round' as const,
    borderDash: series < SERIES_COLOUR_COUNT ? [] : [6, 4],
    pointStyle: POINT_STYLES[series % POINT_STYLES.length],
    pointHitRadius: 6,
    clip: false as const,
  };
}
