import type { TracedCommand } from '../../../app/model/results/timeline.ts';
import { currentLook } from '../../charts/look.ts';

/** The first three are those of the stacked chart of `offload`. */
const SERIES = { upload: 0, kernel: 1, download: 2, copy: 4, graph: 5, host: 3 };

export function kindColours(): (kind: TracedCommand['kind']) => string {
  const look = currentLook();
  return (kind) => (kind === 'wait' ? 'var(--line-strong)' : look.series(SERIES[kind]));
}
