import { roundUp, type ElementType } from './elements.ts';

const MAGIC = '\x93NUMPY';
const DESCRIPTORS: Record<ElementType, string> = { float: '<f4', double: '<f8', int: '<i4', uint: '<u4' };

/** What precedes the data in a version 1.0 `.npy` file. */
export function npyHeader(type: ElementType, shape: number[]): Buffer {
  const fields = `{'descr': '${DESCRIPTORS[type]}', 'fortran_order': False, 'shape': (${shape.join(', ')},), }`;
  const length = roundUp(10 + fields.length + 1, 64) - 10;
  const header = Buffer.from(`${MAGIC}\x01\x00..${fields.padEnd(length - 1)}\n`, 'latin1');
  header.writeUInt16LE(length, 8);
  return header;
}
