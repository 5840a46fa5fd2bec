import { accessInfo } from '../../app/workloads/access/info.ts';

export const PATTERNS = accessInfo.axes[0].choices;

/** A small case whose grid and box are not square, so that no two extents can be confused. */
export function accessCase(pattern, layout, type = 'float') {
  return {
    pattern,
    layout,
    type,
    n: 2 ** 13 * Number(/\d/.exec(type) ?? 1),
    group: layout === 'buffer' || layout === 'folded' ? 64 : '8x8',
    order: pattern === 'gather' || pattern === 'scatter' ? 'shuffled' : undefined,
    stride: pattern === 'strided' ? 6 : undefined,
  };
}
