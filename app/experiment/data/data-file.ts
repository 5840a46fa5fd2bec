import { InputError } from '../../model/errors.ts';
import type { Place } from '../../model/experiment.ts';
import { readFileUpTo } from '../../system/read-text.ts';
import {
  bytesOf,
  ELEMENT_ARRAYS,
  elementBytes,
  type ElementArray,
  type ElementType,
} from '../../workloads/elements.ts';
import { MAX_FILE_BYTES, parseExactNpy } from '../../workloads/npy.ts';
import { readerOf, type Reader } from '../../workloads/numbers.ts';
import { readAnyText, type Files } from '../files.ts';
import type { Expression } from '../format.ts';
import { blaming } from '../mistake.ts';
import { areWhole, parseCsv } from './csv.ts';

export const MAX_CSV_BYTES = 64 * 2 ** 20;
const KEPT_BYTES = 2 ** 30;

export interface DataFile {
  path: string;
  columns: Expression[];
  place: Place;
}

export interface Data {
  /** Equal keys promise equal contents. */
  key: string;
  /** In scalars. Raw binary has only a length. */
  shape: number[];
  type: ElementType;
  read: Reader;
  /** Raw binary is laid out as device memory is, padding included. */
  isRaw?: boolean;
  /** The values in `type`, where the file held them so. */
  stored?: ElementArray;
}

const isCsv = (path: string): boolean => /\.(csv|tsv|txt)$/i.test(path);
const isRaw = (path: string): boolean => !isCsv(path) && !/\.np[yz]$/i.test(path);

function load({ path, columns }: DataFile, rawType: ElementType): Omit<Data, 'key'> {
  if (isCsv(path)) {
    const { shape, values } = parseCsv(path, readAnyText(path, MAX_CSV_BYTES), columns);
    return { shape, type: areWhole(values) ? 'long' : 'double', read: (index) => values[index] };
  }
  const bytes = readFileUpTo(path, MAX_FILE_BYTES);
  if (!isRaw(path)) {
    const { type, shape, isComplex, data } = parseExactNpy(bytes, path);
    if (data.length === 0) throw new InputError(`${path} holds an empty array.`);
    return { type, shape: isComplex ? [...shape, 2] : shape, read: readerOf(type, data), stored: data };
  }
  if (bytes.length === 0 || bytes.length % elementBytes(rawType) !== 0) {
    throw new InputError(
      `${path} has ${bytes.length} bytes, which is no whole number of ${rawType} values. Check its type.`,
    );
  }
  const stored = new ELEMENT_ARRAYS[rawType](bytes.length / elementBytes(rawType));
  bytesOf(stored).set(bytes);
  return { type: rawType, shape: [stored.length], read: readerOf(rawType, stored), stored, isRaw: true };
}

/** Reads data files, and keeps them for the next case while they are not too many. */
export class DataFiles {
  private readonly kept = new Map<string, Data>();
  private keptBytes = 0;
  private readonly files: Files;

  constructor(files: Files) {
    this.files = files;
  }

  /** `rawType` is for raw binary, which does not say what it holds. */
  read(file: DataFile, rawType: ElementType, _width?: number): Data {
    return blaming(file.place, () => {
      const key = JSON.stringify([file.path, this.files.stamp(file.path), file.columns, isRaw(file.path) && rawType]);
      const known = this.kept.get(key);
      if (known) return known;
      if (this.keptBytes > KEPT_BYTES) {
        this.kept.clear();
        this.keptBytes = 0;
      }
      const data = { ...load(file, rawType), key };
      this.files.requireUnchanged(file.path);
      this.kept.set(key, data);
      this.keptBytes += data.stored?.byteLength ?? 0;
      return data;
    });
  }
}
