// The geometry of each layout's diagram, in a box of 144 by 100.
import type { Layout } from '../../../app/model/workloads/layouts.ts';

interface Cell {
  x: number;
  y: number;
  inGroup: boolean;
}

/** Cells in the order of their addresses. */
export interface Sheet {
  cells: Cell[];
  /** The driver chooses an image's order, so its cells are framed and not joined by a line. */
  frame?: { x: number; y: number; width: number; height: number };
  transform?: string;
}

export const CELL = 10;
const PITCH = 11.5;

function grid(left: number, top: number, across: number, down: number, group: [number, number] = [0, 0]): Cell[] {
  return Array.from({ length: across * down }, (_, at) => {
    const [column, row] = [at % across, Math.floor(at / across)];
    return { x: left + column * PITCH, y: top + row * PITCH, inGroup: column < group[0] && row < group[1] };
  });
}

function image(left: number, top: number, across: number, down: number, group?: [number, number]): Sheet {
  const frame = { x: left - 3.5, y: top - 3.5, width: across * PITCH + 5.5, height: down * PITCH + 5.5 };
  return { cells: grid(left, top, across, down, group), frame };
}

const tile = (at: number): Cell[] =>
  grid(18 + (at % 3) * 38, 14.5 + Math.floor(at / 3) * 38, 3, 3, at ? [0, 0] : [2, 2]);

const slice = (depth: number): Sheet => ({
  ...image(0, 0, 6, 4, depth ? [0, 0] : [2, 2]),
  transform: `translate(${22 + depth * 16} ${41 - depth * 13})`,
});

export const DRAWINGS: Record<Layout, { caption: string; sheets: Sheet[]; arrow?: string }> = {
  buffer: { caption: 'A flat array, and a 1-D launch.', sheets: [{ cells: grid(4, 45, 12, 1, [4, 1]) }] },
  buffer2d: { caption: 'Row after row, and a 2-D launch.', sheets: [{ cells: grid(21, 16, 9, 6, [2, 2]) }] },
  tiled: {
    caption: 'Tile after tile, and a 2-D launch.',
    sheets: [{ cells: [0, 1, 2, 3, 4, 5].flatMap(tile) }],
  },
  image2d: { caption: "A texture, stored in the driver's own order.", sheets: [image(21, 16, 9, 6, [2, 2])] },
  folded: {
    caption: 'A 1-D stream, wrapped into a 2-D image.',
    sheets: [{ cells: grid(4, 12, 12, 1, [4, 1]) }, image(50, 52, 4, 3, [4, 1])],
    arrow: 'M72 28v14m-4-4 4 4 4-4',
  },
  image3d: { caption: 'A volume texture, and a 3-D launch.', sheets: [2, 1, 0].map(slice) },
};

/** The line through a sheet's cells: `runs` joins neighbours, and `jumps` leads from one run to the next. */
export function orderPaths({ cells }: Sheet): { runs: string; jumps: string } {
  const paths = { runs: '', jumps: '' };
  cells.slice(1).forEach((to, at) => {
    const from = cells[at];
    const [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map((edge) => edge + CELL / 2);
    paths[from.y === to.y ? 'runs' : 'jumps'] += `M${x1} ${y1}L${x2} ${y2}`;
  });
  return paths;
}
