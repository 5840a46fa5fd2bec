import { lstatSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { stringify } from 'yaml';
import { writeFileAtomically } from '../../system/atomic-write.ts';

const KERNEL = `// y = a x + y. Each work-item takes ITEMS elements.
__kernel void saxpy(const float a,
                    __global const float *x,
                    __global float *y) {
  const size_t first = get_global_id(0) * ITEMS;
  for (size_t i = first; i < first + ITEMS; i++) {
    y[i] = a * x[i] + y[i];
  }
}
`;

const experimentText = (name: string, source: string): string => `${stringify({ name, source })}
# A list is an axis: every combination is one case.
values: { n: 1048576 }
defines: { ITEMS: [1, 4, 16] } # also -D macros

global: [n / ITEMS]

# By the kernel's own parameter names.
args:
  a: 2.5
  x: { shape: [n], fill: index }
  y: { shape: [n], fill: 1 }

# A case that does not match gets no time.
expect:
  y: 2.5 * i + 1

bytes: 3 * 4 * n
`;

/** `blur.cl`, else `blur-2.cl` and so on: the first that is not taken. */
export function freePath(stem: string, ending = ''): string {
  let path = stem + ending;
  for (let count = 2; lstatSync(path, { throwIfNoEntry: false }); count++) path = `${stem}-${count}${ending}`;
  return path;
}

export const stemOf = (path: string): string => path.replace(/\.cl\.mako$|\.\w+$/i, '');

/** Writes an experiment that runs as it is, with its kernel beside it. */
export function writeTemplate(path: string): void {
  const kernelPath = freePath(stemOf(path), '.cl');
  writeFileAtomically(kernelPath, KERNEL);
  writeFileAtomically(path, experimentText(basename(path, extname(path)), basename(kernelPath)));
}
