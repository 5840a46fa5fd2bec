import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ELEMENT_ARRAYS, product, VECTOR_TYPES } from '../../../app/arrays/elements.ts';
import { readerOf } from '../../../app/arrays/numbers.ts';
import { arrayFor } from '../../../app/experiment/bind/arrays.ts';
import { DataFiles } from '../../../app/experiment/file/data-files.ts';
import { Files } from '../../../app/experiment/file/files.ts';

/** What a kernel's buffer `a` would hold, given a file with these contents and the rest of its entry in `args`. */
export function bufferFrom(folder, name, contents, { type = 'double', shape, ...keys } = {}) {
  const path = join(folder, name);
  if (contents !== null) writeFileSync(path, contents);
  const place = { file: 'e.yaml', line: 1, column: 1 };
  const argument = { kind: 'buffer', name: 'a', place, shape, file: { path, name: 'a', keys, place } };
  const parameter = { name: 'a', kind: 'global', type: VECTOR_TYPES.get(type), isReadOnly: true };
  const array = arrayFor(argument, [parameter], new DataFiles(Files.open('e.yaml')), new Map());
  const data = new ELEMENT_ARRAYS[array.type](product(array.shape));
  array.fill.write(data, 0);
  const read = readerOf(array.type, data);
  return { shape: array.shape, values: Array.from(data, (_, at) => read(at)), warning: array.warnings[0] };
}
