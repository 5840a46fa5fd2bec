import type { ElementArray } from './elements.ts';

/** Makes the contents of an array piece by piece, so that the host never holds it whole. */
export interface Fill {
  /** Equal keys promise equal contents, so that cases can share an upload. */
  key: string;
  write: (chunk: ElementArray, first: number) => void;
}
