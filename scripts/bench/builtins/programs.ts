// Writes the cases as kernels. Many share one, since a build costs more than they do.
import { elementBytes } from '../../../app/arrays/elements.ts';
import { sum } from '../../../app/model/lists.ts';
import { LANES, TYPES } from './inputs.ts';
import { spelt, variablesOf, type Case, type Sizes } from './row.ts';

const GROUP = 16;
/** A group's room in `tile` and in `spare`, in the largest vectors. */
const ROOM = 64;
export const SPARE_BYTES = (LANES / GROUP) * ROOM * 128;

const USUAL_LAUNCH: Sizes = { global: [LANES], local: [GROUP] };
const CASES_IN_A_KERNEL = 64;
/** PoCL's time to compile grows steeply with the barriers in a kernel. */
const CASES_WITH_BARRIERS = 8;

export interface Batch {
  cases: Case[];
  launch: Sizes;
}

const sharesMemory = ({ row }: Case): boolean => /\b(tile|spare)\b/.test(row.before ?? '');

/** The work-items whose results are kept. The others repeat their work, so that all of a group reach its barriers. */
export const itemsOf = ({ width }: Case): number => LANES / width;
export const bytesOf = (each: Case): number => itemsOf(each) * each.result.width * elementBytes(each.result.element);

export function batchesOf(cases: Case[]): Batch[] {
  const alike = Map.groupBy(cases, (each) => {
    const { launch, image, writesImage } = each.row;
    return JSON.stringify([each.family, launch, image, writesImage, sharesMemory(each)]);
  });
  return [...alike.values()].flatMap((all) => {
    const size = sharesMemory(all[0]) ? CASES_WITH_BARRIERS : CASES_IN_A_KERNEL;
    return Array.from({ length: Math.ceil(all.length / size) }, (_, at) => ({
      cases: all.slice(at * size, (at + 1) * size),
      launch: all[0].row.launch ?? USUAL_LAUNCH,
    }));
  });
}

function referenceOf(each: Case): Case {
  const row = { ...each.row, call: each.row.reference?.[1] ?? each.row.call };
  return row.isCheckedByLanes ? { ...each, row, width: 1, result: { ...each.result, width: 1 } } : { ...each, row };
}

function blockOf(each: Case, byteOffset: number): string {
  const { row, result } = each;
  const index = `item % ${itemsOf(each)}`;
  const loads = variablesOf(each).map(({ name, argument, element, width }) => {
    const from = `all_${element} + ${argument * LANES}`;
    return width > 1
      ? `${element}${width} ${name} = vload${width}(${index}, ${from});`
      : `${element} ${name} = (${from})[${index}];`;
  });
  const memory = sharesMemory(each)
    ? `local $T *tile = (local $T *)tiles; global $T *spare = (global $T *)(spares + ${ROOM} * group);
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);`
    : '';
  const to = `(global ${result.element} *)(out + ${byteOffset})`;
  const store = result.width > 1 ? `vstore${result.width}(result, item, ${to})` : `(${to})[item] = result`;
  if (row.writesImage) return spelt(`  ${loads.join(' ')} ${row.call};`, each);
  return spelt(
    `  { ${loads.join(' ')} ${memory} ${row.before ?? ''}
    ${row.gives ?? '$T'} result = ${row.call};
    if (item < ${itemsOf(each)}) ${store}; }`,
    each,
  );
}

/** Its kernel `k` takes each type's inputs, the spare memory, room for the cases' results, and any image. */
export function sourceOf({ cases }: Batch, isReference = false): string {
  const blocks = cases.map((each, at) =>
    blockOf(isReference ? referenceOf(each) : each, sum(cases.slice(0, at), bytesOf)),
  );
  const { image, writesImage } = cases[0].row;
  const picture = image ? `, ${writesImage ? 'write' : 'read'}_only image${image.extent.length}d_t picture` : '';
  return `#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
kernel void k(${TYPES.map((type) => `global const ${type} *all_${type}`).join(', ')}, global ulong16 *spares, global uchar *out${picture}) {
  ${sharesMemory(cases[0]) ? `local ulong16 tiles[${ROOM}];` : ''}
  const uint group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
  const uint member = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  const uint item = ${GROUP} * group + member;
${blocks.join('\n')}
}
`;
}
