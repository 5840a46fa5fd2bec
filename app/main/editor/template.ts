import { basename } from 'node:path';
import { stringify } from 'yaml';
import type { NewLanguage } from '../../model/ipc/editor/files.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { exists, freePath } from './file-names.ts';

/** Experiments for OpenCL and CUDA differ only in how they are launched. */
const experimentWith = (launch: string): string => `# A list is an axis: every combination is one case.
values: { n: 1048576 }
defines: { ITEMS: [1, 4, 16] } # also -D macros

${launch}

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

const TEMPLATES: Record<NewLanguage, { ending: string; kernel: string; experiment: string }> = {
  opencl: {
    ending: '.cl',
    kernel: `// y = a x + y. Each work-item takes ITEMS elements.
__kernel void saxpy(const float a,
                    __global const float *x,
                    __global float *y) {
  const size_t first = get_global_id(0) * ITEMS;
  for (size_t i = first; i < first + ITEMS; i++) {
    y[i] = a * x[i] + y[i];
  }
}
`,
    experiment: experimentWith('global: [n / ITEMS]'),
  },
  cuda: {
    ending: '.cu',
    kernel: `// y = a x + y. Each thread takes ITEMS elements, a grid apart.
__global__ void saxpy(const float a, const float *x, float *y) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int item = 0; item < ITEMS; item++) {
    y[i] = a * x[i] + y[i];
    i += gridDim.x * blockDim.x;
  }
}
`,
    experiment: experimentWith('global: [n / ITEMS] # threads, not blocks\nlocal: [256] # threads in a block'),
  },
  brook: {
    ending: '.br',
    kernel: `// The body is written for one element. Weir adds the indices.
kernel void saxpy(float a, float x<>, float y<>, out float result<>) {
  result = a * x + y;
}
`,
    experiment: `# A list is an axis: every combination is one case.
values:
  n: 1048576
  layout: buffer
  width: [1, 4] # elements for each work-item

# By the kernel's own parameter names.
args:
  a: 2.5
  x: { shape: [n], fill: index }
  y: { shape: [n], fill: 1 }
  result: { shape: [n] }

# A case that does not match gets no time.
expect:
  result: 2.5 * i + 1

bytes: 3 * 4 * n
`,
  },
};

/**
 * Writes an experiment that runs as it is, with its kernel beside it. They take the typed name, or the next that is free
 * for both. A name that `hasDraft` is taken too, since its unsaved text would show in place of the new file's.
 */
export function writeTemplate(
  typed: string,
  language: NewLanguage,
  hasDraft: (path: string) => boolean,
): { path: string; isRenamed: boolean } {
  const { ending, kernel, experiment } = TEMPLATES[language];
  const wanted = typed.replace(/(\.(ya?ml|json|cl|cu|br))+$/i, '');
  const stem = freePath(wanted, '', (each) =>
    [`${each}.yaml`, each + ending].some((path) => exists(path) || hasDraft(path)),
  );
  const [path, name] = [`${stem}.yaml`, basename(stem)];
  writeFileAtomically(stem + ending, kernel);
  writeFileAtomically(path, `${stringify({ name: name.slice(0, 80), source: name + ending })}\n${experiment}`);
  return { path, isRenamed: stem !== wanted };
}
