// What an output is looked at beside: the inputs, and the values that it should have.
import { ELEMENT_ARRAYS, product, type ElementType } from '../../arrays/elements.ts';
import { fillFrom, type Fill } from '../../arrays/fill.ts';
import { readerOf } from '../../arrays/numbers.ts';
import { savedName } from '../../model/results/outputs.ts';
import type { HostArrays, Output } from '../../plan/workload.ts';
import type { Checks } from './checks.ts';

const CHUNK_LENGTH = 2 ** 20;

function outputOf(name: string, type: ElementType, shape: number[], { write }: Fill): Output {
  const length = product(shape);
  const scan: Output['scan'] = (visit) => {
    for (let first = 0; first < length; first += CHUNK_LENGTH) {
      const chunk = new ELEMENT_ARRAYS[type](Math.min(CHUNK_LENGTH, length - first));
      write(chunk, first);
      visit(chunk);
    }
  };
  return { name, type, shape, scan };
}

export function contextOf({ arrays, expectations, other }: Checks, reference: HostArrays): Output[] {
  return Object.entries(arrays).flatMap(([name, { type, shape, fill }]) => {
    const output = reference.get(other?.names?.get(name) ?? name);
    const read =
      expectations.get(name)?.read ?? (output?.data.length === product(shape) && readerOf(output.type, output.data));
    return [
      ...(fill ? [outputOf(savedName(name, 'input'), type, shape, fill)] : []),
      ...(read ? [outputOf(savedName(name, 'expected'), type, shape, fillFrom('', type, read))] : []),
    ];
  });
}
