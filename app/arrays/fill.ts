import type { ElementArray } from './elements.ts';

/** Makes the contents of an array piece by piece, so that the host never holds it whole. */
export interface Fill {
  /** Equal keys promise equal contents, so that cases can share an upload. */
  key: string;
  write: (chunk: ElementArray, first: number) => void;
}

export const ZEROS: Fill = { key: 'zeros', write: (chunk) => void chunk.fill(0) };

/** Writes the part of an endlessly repeated `period` that starts at `first`. */
export function writeRepeated(period: ElementArray, chunk: ElementArray, first: number): void {
  for (let done = 0; done < chunk.length;) {
    const from = (first + done) % period.length;
    const piece = period.subarray(from, from + chunk.length - done);
    chunk.set(piece, done);
    done += piece.length;
  }
}
