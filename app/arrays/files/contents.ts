import type { Place } from '../../model/experiments/experiment.ts';
import type { ElementArray, ElementType, VectorType } from '../elements.ts';
import type { Reader } from '../numbers.ts';
import type { ValueRange } from '../value-range.ts';

/** A way in which the file could also be read, which would give another number of values. */
export interface Doubt {
  line: number;
  message: string;
  /** The other reading is the less likely by far, so it earns a warning and no refusal. */
  isSlight?: boolean;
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
  /** Once it is known. */
  range?: ValueRange;
  doubts?: Doubt[];
  /** Of a value in a text file. */
  placeOf?: (index: number) => Place;
}
