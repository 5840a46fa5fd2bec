import { InputError } from '../model/errors.ts';
import { readFileUpTo } from '../system/read-text.ts';
import { product, roundUp, type ElementType } from './elements.ts';

const MAGIC = '\x93NUMPY';
const DESCRIPTORS: Record<ElementType, string> = { float: '<f4', double: '<f8', int: '<i4', uint: '<u4' };
const COMPLEX_DESCRIPTORS: Partial<Record<ElementType, string>> = { float: '<c8', double: '<c16' };
const MAX_FILE_BYTES = 2 ** 31 - 1;

/** With `isComplex`, the last extent is 2: the real and the imaginary part. */
export interface ArrayFormat {
  type: ElementType;
  /** As NumPy: slowest first. */
  shape: number[];
  isComplex?: boolean;
}

/** What precedes the data in a version 1.0 `.npy` file. */
export function npyHeader({ type, shape, isComplex }: ArrayFormat): Buffer {
  const [descriptor, extents] = isComplex
    ? [COMPLEX_DESCRIPTORS[type], shape.slice(0, -1)]
    : [DESCRIPTORS[type], shape];
  const fields = `{'descr': '${descriptor}', 'fortran_order': False, 'shape': (${extents.join(', ')},), }`;
  const length = roundUp(10 + fields.length + 1, 64) - 10;
  const header = Buffer.from(`${MAGIC}\x01\x00..${fields.padEnd(length - 1)}\n`, 'latin1');
  header.writeUInt16LE(length, 8);
  return header;
}

type Reader = (view: DataView, at: number, littleEndian: boolean) => number;

function halfToNumber(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const READERS: Record<string, Reader> = {
  b1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  u2: (view, at, little) => view.getUint16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  u8: (view, at, little) => Number(view.getBigUint64(at, little)),
  f2: (view, at, little) => halfToNumber(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
};

export interface NpyArray {
  shape: number[];
  isComplex: boolean;
  /** Last index fastest, whatever the file's order. Complex values are pairs. */
  values: Float64Array;
}

export function parseNpy(bytes: Buffer, name: string): NpyArray {
  const refuse = (why: string): InputError => new InputError(`${name} ${why}.`);
  if (bytes.toString('latin1', 0, 2) === 'PK') throw refuse('is an .npz archive; save one array with numpy.save');
  if (bytes.length < 12 || bytes.toString('latin1', 0, 6) !== MAGIC) throw refuse('is not a .npy file');
  const [headerStart, headerLength] = bytes[6] === 1 ? [10, bytes.readUInt16LE(8)] : [12, bytes.readUInt32LE(8)];
  const header = bytes.toString('latin1', headerStart, headerStart + Math.min(headerLength, 4096));
  const [, order, kind, size] = /['"]descr['"]: *['"]([<>|=]?)([a-zA-Z])(\d*)/.exec(header) ?? [];
  const extents = /['"]shape['"]: *\(([\d, L]*)\)/.exec(header)?.[1];
  if (extents === undefined) throw refuse('has a damaged header');
  const isComplex = kind === 'c';
  const [parts, partBytes] = isComplex ? [2, Number(size) / 2] : [1, Number(size)];
  const read = READERS[`${isComplex ? 'f' : kind}${partBytes}`] as Reader | undefined;
  if (!read) throw refuse(`holds ${kind ? `type ${kind}${size}` : 'records'}, not plain numbers of up to 64 bits`);

  const shape = (extents.match(/\d+/g) ?? []).map(Number);
  const count = product(shape);
  const data = bytes.subarray(headerStart + headerLength);
  if (!(data.length >= count * parts * partBytes)) {
    throw refuse(
      `is truncated: shape (${shape.join(', ')}) needs ${count * parts * partBytes} bytes, and it has ${data.length}`,
    );
  }
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const isFortran = /['"]fortran_order['"]: *True/.test(header);
  const values = new Float64Array(count * parts);
  for (let stored = 0; stored < count; stored++) {
    const index = isFortran ? transposedIndex(stored, shape) : stored;
    for (let part = 0; part < parts; part++) {
      values[index * parts + part] = read(view, (stored * parts + part) * partBytes, order !== '>');
    }
  }
  return { shape, isComplex, values };
}

/** From a place in first-index-fastest order to the place in last-index-fastest order. */
function transposedIndex(stored: number, shape: number[]): number {
  let index = 0;
  for (const extent of shape) {
    index = index * extent + (stored % extent);
    stored = Math.floor(stored / extent);
  }
  return index;
}

export function readNpy(path: string): NpyArray {
  return parseNpy(readFileUpTo(path, MAX_FILE_BYTES), path);
}
