/** The ways in which `access` and Brook programs store a stream. */
export const LAYOUTS = ['buffer', 'buffer2d', 'tiled', 'image2d', 'folded', 'image3d'] as const;
export type Layout = (typeof LAYOUTS)[number];

export function isImageLayout(layout: string): boolean {
  return layout === 'folded' || layout.startsWith('image');
}
