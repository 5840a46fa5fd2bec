import { portable } from '../system/portable.ts';
import { ELEMENT_ARRAYS, type ElementArray, type ElementType } from './elements.ts';
import { readerOf, writerOf, type Reader } from './numbers.ts';
import { PIECE, sharedArray, writePieces } from './pieces.ts';

/** Makes the contents of an array piece by piece, so that the host never holds it whole. */
export interface Fill {
  /** Equal keys promise equal contents, so that cases can share an upload. */
  key: string;
  /** The host's threads share the work where it is portable. */
  write: (chunk: ElementArray, first: number) => void;
  /** One value before rounding, where the host holds them all anyway, as for a file. */
  held?: Reader;
}

const zeros = portable('zeros', (): Fill['write'] => (chunk) => void chunk.fill(0));
export const ZEROS: Fill = { key: 'zeros', write: zeros() };

const writing = portable('each value', (type: ElementType, read: Reader): Fill['write'] => (chunk, first) => {
  const write = writerOf(type, chunk);
  for (let at = 0; at < chunk.length; at++) write(at, read(first + at));
});

/** `read` gives the value at each flat index. */
export function fillFrom(key: string, type: ElementType, read: Reader): Fill {
  return { key, write: writing(type, read) };
}

/** The first values of a fill, rounded as the device's copy is. Without a fill they are zeros. */
export function valuesFrom(fill: Fill | undefined, type: ElementType, length: number): ElementArray {
  const values = length > PIECE ? sharedArray(type, length) : new ELEMENT_ARRAYS[type](length);
  if (fill) writePieces(values, 0, fill.write);
  return values;
}

/** A fill's values in any order, rounded as the device's copy is. Those that the host holds are not copied. */
export function readerOfFill(fill: Fill | undefined, type: ElementType, length: number): Reader {
  const held = fill?.held;
  if (!held) return readerOf(type, valuesFrom(fill, type, length));
  const cell = new ELEMENT_ARRAYS[type](1);
  const [write, read] = [writerOf(type, cell), readerOf(type, cell)];
  return (index) => {
    write(0, held(index));
    return read(0);
  };
}

/** Writes the part of an endlessly repeated `period` that starts at `first`. */
export function writeRepeated(period: ElementArray, chunk: ElementArray, first: number): void {
  for (let done = 0; done < chunk.length;) {
    const from = (first + done) % period.length;
    const piece = period.subarray(from, from + chunk.length - done);
    chunk.set(piece, done);
    done += piece.length;
  }
}
