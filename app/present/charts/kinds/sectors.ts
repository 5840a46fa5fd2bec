import { formatCount, plural } from '../../../model/format.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import type { Pen } from '../parts/pen.ts';
import {
  activeOffsets,
  COLUMNS_HEIGHT,
  COLUMNS_TOP,
  fillFaintly,
  unitsOf,
  warpDrawing,
  write,
  type Slots,
  type WarpRequest,
} from '../parts/warp.ts';

/** One request to global memory. Each sector that it touches is a column, filled where its bytes are used. */
export interface Sectors {
  kind: 'sectors';
  request: WarpRequest;
  sectorBytes: number;
  /** The hardware's word for a sector. */
  noun: string;
}

const SECTOR_BYTES = { least: 16, most: 256 };
const LABEL_HEIGHT = 24;
const GAP = 4;

export function sectorsChart(request: WarpRequest, sectorBytes: number, noun: string): Sectors | undefined {
  const isSound = sectorBytes >= SECTOR_BYTES.least && sectorBytes <= SECTOR_BYTES.most;
  return isSound && activeOffsets(request).length > 0 ? { kind: 'sectors', request, sectorBytes, noun } : undefined;
}

/** Ascending numbers as stretches without a gap, each from its first to just past its last. */
function stretchesOf(numbers: number[]): [from: number, to: number][] {
  const stretches: [number, number][] = [];
  for (const number of numbers) {
    const last = stretches.at(-1);
    if (last?.[1] === number) last[1] += 1;
    else stretches.push([number, number + 1]);
  }
  return stretches;
}

function draw({ request, sectorBytes, noun }: Sectors, theme: Theme): Drawing {
  const offsets = activeOffsets(request);
  const used = [...new Set(offsets.flatMap((offset) => unitsOf(offset, request.bytes, 1)))].sort((a, b) => a - b);
  const sectorOf = (byte: number): number => Math.floor(byte / sectorBytes);
  const touched = Map.groupBy(used, sectorOf);
  const ideal = Math.ceil(used.length / sectorBytes);
  const isWasteful = touched.size > ideal;
  const sectors = [...touched.keys()];

  const verdict = plural(touched.size, noun);
  const sharers = request.isAtomic ? offsets.length / new Set(offsets).size : 1;
  const detail =
    sharers >= 2
      ? `${Math.round(sharers)} work-items on each address`
      : `${formatCount(used.length)} of ${formatCount(touched.size * sectorBytes)} bytes used`;
  const height = (COLUMNS_HEIGHT - LABEL_HEIGHT - GAP) / (isWasteful ? 2 : 1);
  const idealTop = COLUMNS_TOP + height + LABEL_HEIGHT + GAP;

  function paintColumn(pen: Pen, slots: Slots, at: number, top: number, parts: [number, number][], rest: string): void {
    const [left, scale] = [slots.leftOf(at), height / sectorBytes];
    fillFaintly(pen, rest, 0.28, left, top, slots.inner, height);
    pen.fillStyle = theme.series(0);
    for (const [from, to] of parts) pen.fillRect(left, top + from * scale, slots.inner, (to - from) * scale);
  }

  return warpDrawing(request, theme, {
    title: `${verdict}${isWasteful ? ` where ${ideal} would do` : ''}: ${detail}.`,
    // The words beside the ideal columns need a third of the row.
    count: Math.max(sectors.length, request.offsets.length, isWasteful ? Math.ceil(1.5 * ideal) : 0),
    columnOf: (offset) => sectors.indexOf(sectorOf(offset)),
    paint(pen, slots) {
      [...touched].forEach(([sector, bytes], at) => {
        const parts = stretchesOf(bytes.map((byte) => byte - sector * sectorBytes));
        paintColumn(pen, slots, at, COLUMNS_TOP, parts, isWasteful ? theme.bad : theme.muted);
      });
      const y = COLUMNS_TOP + height + LABEL_HEIGHT / 2;
      const end = write(pen, theme, verdict, [0, y], isWasteful || sharers >= 2 ? theme.bad : theme.good, true);
      write(pen, theme, detail, [end + 8, y]);
      if (!isWasteful) return;
      for (let at = 0; at < ideal; at++)
        paintColumn(
          pen,
          slots,
          at,
          idealTop,
          [[0, Math.min(sectorBytes, used.length - at * sectorBytes)]],
          theme.muted,
        );
      write(pen, theme, `${ideal} would do`, [slots.leftOf(ideal) + 6, idealTop + height / 2], theme.good, true);
    },
  });
}

export const sectors: Kind<Sectors> = {
  reading: 'Each column is fetched or stored whole. Its solid part is what the work-items use.',
  draw,
};
