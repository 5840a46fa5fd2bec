import { crc32, deflateSync } from 'node:zlib';
import { LEVEL_COLOURS } from '../present/charts/figures.ts';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const EIGHT_BIT_PALETTE = Buffer.from([8, 3, 0, 0, 0]);
const NO_FILTER = Buffer.from([0]);

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([uint32(body.length - type.length), body, uint32(crc32(body))]);
}

/** A data URL of a picture of levels, top row first. The levels are the PNG's own palette indices. */
export function levelsAsPng(levels: Uint8Array, width: number): string {
  const rows = Array.from({ length: levels.length / width }, (_, row) =>
    Buffer.concat([NO_FILTER, levels.subarray(row * width, (row + 1) * width)]),
  );
  const png = Buffer.concat([
    SIGNATURE,
    chunk('IHDR', uint32(width), uint32(rows.length), EIGHT_BIT_PALETTE),
    chunk('PLTE', Buffer.from(LEVEL_COLOURS.flat())),
    chunk('IDAT', deflateSync(Buffer.concat(rows))),
    chunk('IEND'),
  ]);
  return `data:image/png;base64,${png.toString('base64')}`;
}
