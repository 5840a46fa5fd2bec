import type { Axis } from './workload.ts';

/** The ways in which `access` and Brook programs store a stream. */
export const LAYOUTS = ['buffer', 'buffer2d', 'tiled', 'image2d', 'folded', 'image3d'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** The dimensions in which `stream` and `access` launch each layout. */
export const RANKS: Record<Layout, number> = { buffer: 1, buffer2d: 2, tiled: 2, image2d: 2, folded: 1, image3d: 3 };

export function isImageLayout(layout: string): boolean {
  return layout === 'folded' || layout.startsWith('image');
}

/** The layouts among these values of an axis. A user's own axis of the same name has none. */
export function layoutsAmong({ id, choices }: Axis, values: unknown[]): Layout[] {
  const known: readonly unknown[] = LAYOUTS;
  const isOurs = id === 'layout' && choices.includes('buffer') && choices.every((choice) => known.includes(choice));
  return isOurs ? LAYOUTS.filter((layout) => values.includes(layout)) : [];
}
