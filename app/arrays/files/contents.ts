import type { Place } from '../../model/experiments/experiment.ts';
import type { ElementArray, ElementType, VectorType } from '../elements.ts';
import type { Reader } from '../numbers.ts';
import type { StructType } from '../structs/layout.ts';
import type { ValueRange } from '../value-range.ts';

/** A way in which the file could also be read, which would give another number of values. */
export interface Ambiguity {
  line: number;
  message: string;
  /** The other reading is very unlikely, so the file is read with a warning rather than refused. */
  isUnlikely?: boolean;
  /** Whether a kernel that takes this type rules the other reading out. */
  isSettledBy?: (type: VectorType) => boolean;
}

export interface Contents {
  /** In scalars. Raw binary has only a length. */
  shape: number[];
  type: ElementType;
  read: Reader;
  /** Raw binary is laid out as device memory is, padding included. */
  isRaw?: boolean;
  /** The values in `type`, where the file held them so. */
  stored?: ElementArray;
  /** Of NumPy records. The values are then their bytes, which the last extent counts. */
  struct?: StructType;
  /** Computed when first needed. */
  range?: ValueRange;
  ambiguities?: Ambiguity[];
  /** The line and column of a value, where the file is text. */
  placeOf?: (index: number) => Place;
}
