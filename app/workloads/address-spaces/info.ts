import type { WorkloadInfo } from '../../model/workloads/workload.ts';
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
  question: 'Must I write my function three times for global, local and constant pointers?',
  description: 'One function, specialised by a template, against a private copy and the generic address space.',
  metrics: [FLOP_RATE, MAX_ERROR],
  axes: [
    {
      id: 'space',
      label: 'Address space',
      description: 'Where the table of coefficients is when the function reads it.',
      role: 'problem',
      kind: 'choice',
      choices: ['global', 'local', 'constant'],
    },
    {
      id: 'length',
      label: 'Length',
      description: 'Floats that one call reads, and that a private copy must therefore hold.',
      role: 'problem',
      kind: 'integer',
      choices: [4, 16, 64, 256],
      min: 1,
      max: 256,
    },
    {
      id: 'call',
      label: 'Call',
      description: 'Once a function is inlined, the compiler can see the space, and often drops a copy.',
      role: 'problem',
      kind: 'choice',
      choices: ['inline', 'noinline'],
    },
    {
      id: 'n',
      label: 'Work-items',
      description: 'Each reads the whole table, of about 1,024 floats.',
      role: 'problem',
      kind: 'integer',
      choices: [2 ** 14, 2 ** 16, 2 ** 18, 2 ** 20],
      min: 1,
      max: 2 ** 28,
      isSize: true,
    },
    {
      id: 'method',
      label: 'Method',
      description:
        'template: a copy of the function for each space. private: the data is copied first. generic: one ' +
        'unqualified pointer, from OpenCL C 2.0 on.',
      role: 'variant',
      kind: 'choice',
      choices: ['template', 'private', 'generic'],
    },
  ],
};
