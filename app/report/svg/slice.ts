import type { Slice } from '../../model/results/figure.ts';
import { metricTitle } from '../../model/results/metrics.ts';
import {
  colourTicks,
  formatTick,
  LEVELS,
  pixelsOf,
  shapeOfSlice,
  ticksWithin,
  type Tick,
} from '../../present/charts/figures.ts';
import { markup, type Markup } from '../markup.ts';
import { levelsAsPng } from '../png.ts';
import { WIDTH } from './frame.ts';

export const MAX_FRAMES = 4;

/** Wider pictures than this go two to a row. */
const STRIP_ASPECT = 3;
const MAX_PICTURE_HEIGHT = 200;
const HEADING_HEIGHT = 40;
const MARGIN = { left: 54, right: 8, top: 20, bottom: 38 };
const BAR = { width: 180, top: 5, height: 10 };

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

function picture(levels: Uint8Array, columns: number, { left, top, width, height }: Box): Markup {
  return markup`<image x="${left}" y="${top}" width="${width}" height="${height}" preserveAspectRatio="none" href="${levelsAsPng(levels, columns)}"/>`;
}

const stepsAcross = ({ width }: Box): number => Math.min(8, Math.max(3, Math.floor(width / 45)));

function ticksBelow(ticks: Tick[], { left, top, width, height }: Box): Markup[] {
  return ticks.map(({ label, fraction }) => {
    const [x, y] = [left + width * fraction, top + height];
    return markup`<path class="tick" d="M${x} ${y}v4"/><text class="middle value" x="${x}" y="${y + 15}">${label}</text>`;
  });
}

/** At the right end of the pictures, but clear of the title. */
function colourBar({ value }: Slice, picturesEnd: number): Markup {
  const bar = { ...BAR, left: Math.min(WIDTH - 20, Math.max(WIDTH * 0.7, picturesEnd)) - BAR.width };
  const levels = Uint8Array.from({ length: LEVELS }, (_, level) => level);
  return markup`<text class="end" x="${bar.left - 10}" y="${bar.top + 9}">${metricTitle(value)}${value.scale === 'log' && ', log scale'}</text>
    ${picture(levels, LEVELS, bar)}${ticksBelow(colourTicks(value, stepsAcross(bar)), bar)}`;
}

function panel(slice: Slice, frame: number, box: Box): Markup {
  const { x, y, time } = slice;
  const { left, top, width, height } = box;
  const yTicks = ticksWithin(y.range, height > 120 ? 5 : 3).map(({ label, fraction }) => {
    const at = top + height * (1 - fraction);
    return markup`<path class="tick" d="M${left} ${at}h-4"/><text class="end value" x="${left - 6}" y="${at + 4}">${label}</text>`;
  });
  const moment = time && `${time.label} ${formatTick(time.values[frame])} ${time.unit}`;
  return markup`${moment && markup`<text class="label" x="${left}" y="${top - 6}">${moment}</text>`}
    ${picture(pixelsOf(slice, frame), x.count, box)}${ticksBelow(ticksWithin(x.range, stepsAcross(box)), box)}${yTicks}
    <text class="middle" x="${left + width / 2}" y="${top + height + 30}">${metricTitle(x)}</text>
    <text class="middle" transform="translate(${left - 40} ${top + height / 2}) rotate(-90)">${metricTitle(y)}</text>`;
}

/** A few frames, evenly spaced from the first to the last, under one colour bar. */
export function drawSlice(slice: Slice): Markup {
  const { aspect, isToScale } = shapeOfSlice(slice);
  const count = Math.min(MAX_FRAMES, slice.frames.length);
  const columns = Math.min(count, aspect > STRIP_ASPECT ? 2 : MAX_FRAMES);
  const width = Math.min(WIDTH / columns - MARGIN.left - MARGIN.right, MAX_PICTURE_HEIGHT * aspect);
  const height = width / aspect;
  const above = slice.time ? MARGIN.top : 0;
  const rowHeight = above + height + MARGIN.bottom;
  const panels = Array.from({ length: count }, (_, at) =>
    panel(slice, Math.round((at * (slice.frames.length - 1)) / Math.max(1, count - 1)), {
      left: ((at % columns) * WIDTH) / columns + MARGIN.left,
      top: HEADING_HEIGHT + Math.floor(at / columns) * rowHeight + above,
      width,
      height,
    }),
  );
  return markup`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEADING_HEIGHT + Math.ceil(count / columns) * rowHeight}" role="img" aria-label="${slice.title}">
    <text class="label heading" y="15">${slice.title}${!isToScale && ', not to scale'}</text>${colourBar(slice, ((columns - 1) * WIDTH) / columns + MARGIN.left + width)}${panels}</svg>`;
}
