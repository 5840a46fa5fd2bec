import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { problem, variant } from '../../plan/axes.ts';
import { FLOP_RATE, MAX_ERROR } from '../../plan/metrics.ts';

export type AddressSpacesParams = {
  space: 'global' | 'local' | 'constant';
  length: number;
  call: 'inline' | 'noinline';
  n: number;
  method: 'template' | 'private' | 'generic';
};

export const addressSpacesInfo: WorkloadInfo = {
  id: 'address-spaces',
  title: 'Address spaces',
  topic: 'memory',
  question: 'How should one function read global, local and constant memory?',
  description: 'One function, specialised by a template, against a private copy and the generic address space.',
  metrics: [FLOP_RATE, MAX_ERROR],
  axes: [
    problem('space', 'Address space', 'Where the table of coefficients is when the function reads it.', {
      choices: ['global', 'local', 'constant'],
    }),
    problem('length', 'Length', 'Floats that one call reads, and that a private copy must therefore hold.', {
      kind: 'integer',
      choices: [4, 16, 64, 256],
      min: 1,
      max: 256,
    }),
    problem('call', 'Call', 'Once a function is inlined, the compiler can see the space, and often drops a copy.', {
      choices: ['inline', 'noinline'],
    }),
    problem('n', 'Work-items', 'Each reads the whole table, of about 1,024 floats.', {
      kind: 'integer',
      choices: [2 ** 14, 2 ** 16, 2 ** 18, 2 ** 20],
      min: 1,
      max: 2 ** 28,
      isSize: true,
    }),
    variant(
      'method',
      'Method',
      'template: a copy of the function for each space. private: the data is copied first. generic: one ' +
        'unqualified pointer, from OpenCL C 2.0 on.',
      { choices: ['template', 'private', 'generic'] },
    ),
  ],
};
