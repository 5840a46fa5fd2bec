import { Unsupported } from '../../model/errors.ts';
import type { Parameter } from '../../plan/resources.ts';
import type { Handle } from '../foreign.ts';
import type { Api } from './api.ts';
import { numberIn, queryBytes, queryText } from './status.ts';

const KERNEL_NUM_ARGS = 0x1191;
const ARG = { ADDRESS: 0x1196, ACCESS: 0x1197, TYPE_NAME: 0x1198, TYPE_QUALIFIER: 0x1199, NAME: 0x119a };
const SPACES: Record<number, Parameter['kind']> = { 0x119b: 'global', 0x119c: 'local', 0x119d: 'constant' };
const ACCESS_READ_ONLY = 0x11a0;
const ACCESS_NONE = 0x11a3;
const TYPE_CONST = 1;

export function parametersOf(cl: Api, kernel: Handle): Parameter[] {
  const count = numberIn(queryBytes((...query) => cl.GetKernelInfo(kernel, KERNEL_NUM_ARGS, ...query)));
  return Array.from({ length: count }, (_, index): Parameter => {
    const number = (what: number): number =>
      numberIn(queryBytes((...query) => cl.GetKernelArgInfo(kernel, index, what, ...query)));
    const text = (what: number): string => queryText((...query) => cl.GetKernelArgInfo(kernel, index, what, ...query));
    // PoCL renames built-in functions by macro, and with them a parameter such as `step` or `length`.
    const name = text(ARG.NAME).replace(/^_cl_/, '');
    const [typeName, access] = [text(ARG.TYPE_NAME), number(ARG.ACCESS)];
    if (!name) throw new Unsupported("This driver does not tell a kernel's parameters (clGetKernelArgInfo).");
    if (access !== ACCESS_NONE && access >= ACCESS_READ_ONLY && !typeName.endsWith('*')) {
      return { name, typeName, kind: 'image', isReadOnly: access === ACCESS_READ_ONLY };
    }
    const kind = typeName === 'sampler_t' ? 'sampler' : (SPACES[number(ARG.ADDRESS)] ?? 'value');
    return { name, typeName, kind, isReadOnly: kind === 'constant' || (number(ARG.TYPE_QUALIFIER) & TYPE_CONST) !== 0 };
  });
}
