// What the drawings of one warp's request share: its work-items in a row, and lines from them to columns of memory.
import { plural } from '../../../model/format.ts';
import type { Drawing, Theme } from '../drawing.ts';
import { layer, strokeLines, type Pen, type Spot } from './pen.ts';

export interface WarpRequest {
  /** Each work-item's offset in bytes, or null where it takes no part. */
  offsets: (number | null)[];
  bytes: number;
  isAtomic: boolean;
  /** The hardware's word for a warp. */
  warp: string;
}

/** Where the work-items' lines end, and the columns begin. */
export const COLUMNS_TOP = 58;
/** The same for every request, so that nothing moves under the pointer when another is chosen. */
export const COLUMNS_HEIGHT = 136;

const ITEMS = { top: 20, height: 9 };
const MOST_PITCH = 22;
/** OpenCL's widest type is a `double16`. */
const MOST_BYTES = 128;

/** The offsets of the work-items that take part. None where an imported request makes no sense. */
export function activeOffsets({ offsets, bytes }: WarpRequest): number[] {
  const active = offsets.filter((offset) => offset !== null);
  const isSound = (offset: number): boolean => Number.isInteger(offset) && Math.abs(offset) < 2 ** 48;
  return bytes > 0 && bytes <= MOST_BYTES && active.every(isSound) ? active : [];
}

/** The numbers of the units of this size that some bytes lie in. */
export function unitsOf(offset: number, bytes: number, size: number): number[] {
  const first = Math.floor(offset / size);
  return Array.from({ length: Math.floor((offset + bytes - 1) / size) - first + 1 }, (_, at) => first + at);
}

/** A row of equal slots across the drawing. */
export interface Slots {
  width: number;
  /** Of what is drawn in one, which leaves a gap to the next. */
  inner: number;
  leftOf(at: number): number;
  middleOf(at: number): number;
}

export function slotsOf(count: number, width: number): Slots {
  const pitch = width / count;
  const inner = pitch - Math.min(2, pitch / 5);
  return { width, inner, leftOf: (at) => at * pitch, middleOf: (at) => at * pitch + inner / 2 };
}

export function write(
  pen: Pen,
  theme: Theme,
  text: string,
  [x, y]: Spot,
  colour = theme.muted,
  isBold = false,
): number {
  pen.font = `${isBold ? '600 13' : '12'}px ${theme.font}`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
  return x + pen.measureText(text).width;
}

export function fillFaintly(pen: Pen, colour: string, alpha: number, ...box: Parameters<Pen['fillRect']>): void {
  pen.globalAlpha = alpha;
  pen.fillStyle = colour;
  pen.fillRect(...box);
  pen.globalAlpha = 1;
}

interface Columns {
  title: string;
  /** How many slots their row has. */
  count: number;
  columnOf(offset: number): number;
  paint(pen: Pen, slots: Slots): void;
}

export function warpDrawing(request: WarpRequest, theme: Theme, columns: Columns): Drawing {
  const { offsets, warp } = request;
  const idle = offsets.filter((offset) => offset === null).length;
  const label = `One ${warp}, as modelled: ${plural(offsets.length, 'work-item')}${idle > 0 ? `, ${idle} idle` : ''}`;
  const picture = layer('over', theme, (pen, chart) => {
    const width = Math.min(chart.width, MOST_PITCH * Math.max(32, columns.count));
    const [items, slots] = [slotsOf(offsets.length, width), slotsOf(columns.count, width)];
    write(pen, theme, label, [0, 8]);
    offsets.forEach((offset, at) => {
      const [colour, alpha] = offset === null ? [theme.muted, 0.25] : [theme.series(0), 1];
      fillFaintly(pen, colour, alpha, items.leftOf(at), ITEMS.top, items.inner, ITEMS.height);
    });
    const lineOf = (offset: number, at: number): [Spot, Spot] => [
      [items.middleOf(at), ITEMS.top + ITEMS.height],
      [slots.middleOf(columns.columnOf(offset)), COLUMNS_TOP],
    ];
    pen.strokeStyle = theme.series(0);
    pen.globalAlpha = 0.55;
    strokeLines(
      pen,
      offsets.flatMap((offset, at) => (offset === null ? [] : [lineOf(offset, at)])),
    );
    pen.globalAlpha = 1;
    columns.paint(pen, slots);
  });
  return {
    title: `${label}. ${columns.title}`,
    height: COLUMNS_TOP + COLUMNS_HEIGHT,
    config: {
      type: 'scatter',
      data: { datasets: [] },
      options: { scales: { x: { display: false }, y: { display: false } } },
      plugins: [picture],
    },
  };
}
