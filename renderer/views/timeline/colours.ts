import type { TracedCommand } from '../../../app/model/results/timeline.ts';
import { currentTheme } from '../../charts/theme.ts';

/** The first three are those of the stacked chart of `offload`. */
const SERIES = { upload: 0, kernel: 1, download: 2, copy: 4, graph: 5, host: 3 };

export function kindColours(): (kind: TracedCommand['kind']) => string {
  const theme = currentTheme();
  return (kind) => (kind === 'wait' ? 'var(--line-strong)' : theme.series(SERIES[kind]));
}
