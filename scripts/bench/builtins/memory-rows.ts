// The functions of memory and of work-items. `tile` and `spare` point to a group's own local and global memory,
// `member` counts its 16 work-items, and `all_TYPE` points to the inputs.
import { LANES, REALS, TYPES } from './inputs.ts';
import { ROUNDINGS } from './integer-rows.ts';
import { each, EVERY_WIDTH, VECTORS, type Row } from './row.ts';

const SYNC = 'barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);';

const halfStores = (aligned: string, widths: number[]): Row[] =>
  ROUNDINGS.map((rounding) => ({
    before: `ushort16 room[2]; vstore${aligned}_half$N${rounding}(x, 1, (half *)room);`,
    call: `vload_half$N(0, (half *)room + ${aligned ? 'vec_step($T)' : '$W'})`,
    types: REALS,
    widths,
    gives: 'float$N',
  }));
const halfLoads = (aligned: string, widths: number[]): Row => ({
  call: `vload${aligned}_half$N(item % (${LANES} / $W), (global const half *)all_ushort)`,
  types: ['float'],
  widths,
});

export const LOADS_AND_STORES: Row[] = [
  { call: 'vload$N(item % 200, all_$S + 1)', types: TYPES, widths: VECTORS },
  // A store leaves its neighbours alone.
  ...['-1', '1'].map((shift) => ({
    before: '$S room[3 * $W]; for (int at = 0; at < 3 * $W; at++) room[at] = 7; vstore$N(x, 1, room);',
    call: `vload$N(0, room + $W + ${shift})`,
    types: TYPES,
    widths: VECTORS,
  })),
  ...each(['(local $S *)tile', '(global $S *)spare'], {
    before: `vstore$N(x, member, @ + 1); ${SYNC}`,
    call: 'vload$N(15 - member, @ + 1)',
    types: ['uchar', 'float', 'long'],
    widths: [3, 8],
  }),
  halfLoads('', EVERY_WIDTH),
  halfLoads('a', VECTORS),
  ...halfStores('', EVERY_WIDTH),
  ...halfStores('a', VECTORS),
];

/** Copies 19 elements, which 16 work-items cannot share evenly. */
function copying(name: string, [to, from]: string[], stride: string, readAt: string): Row {
  return {
    before: `for (int at = 0; at < 4; at++) ${from}[16 * at + member] = at % 2 ? x : y, ${to}[16 * at + member] = z;
      ${SYNC} event_t copied = ${name}(${to}, ${from}, 19, ${stride}0); wait_group_events(1, &copied); ${SYNC}`,
    call: `${to}[${readAt}]`,
    types: TYPES,
  };
}

export const COPIES: Row[] = [
  ...[
    ['tile', 'spare'],
    ['spare', 'tile'],
  ].flatMap((ends) => [
    copying('async_work_group_copy', ends, '', 'member + item / 16 % 8'),
    copying('async_work_group_strided_copy', ends, '3, ', 'member + item / 16 % 48'),
  ]),
  { before: 'prefetch((global const $T *)all_$S, 16);', call: 'x', types: TYPES },
  ...each('mem_fence read_mem_fence write_mem_fence', {
    before: `tile[member] = x; @(CLK_LOCAL_MEM_FENCE); ${SYNC}`,
    call: 'tile[15 - member]',
    types: ['int'],
    widths: [1],
  }),
];

/** Gives what a call returns, what it leaves, and what the calls of a whole group leave where their order is no matter. */
function atomics(prefix: string, types: Row['types'], names: string, rest: string, commutes = true): Row[] {
  return ['tile', 'spare'].flatMap((cells) =>
    each(names, {
      before: `${cells}[member] = ${cells}[16 + member] = x; ${SYNC} $T old = ${prefix}_@(${cells} + member${rest});
        ${commutes ? `${prefix}_@(${cells} + 16${rest});` : ''} ${SYNC}`,
      call: `($S3)(old, ${cells}[member], ${cells}[16])`,
      types,
      widths: [1],
      gives: '$S3',
    }),
  );
}

export const ATOMICS: Row[] = [
  ...(
    [
      ['atomic', ['int', 'uint']],
      ['atom', ['int', 'uint', 'long', 'ulong']],
    ] as const
  ).flatMap(([prefix, types]) => [
    ...atomics(prefix, types, 'add sub min max and or xor', ', y'),
    ...atomics(prefix, types, 'inc dec', ''),
    ...atomics(prefix, types, 'xchg', ', y', false),
    ...atomics(prefix, types, 'cmpxchg', ', y, z', false),
  ]),
  ...atomics('atomic', ['float'], 'xchg', ', y', false),
];

export const WORK_ITEMS: Row[] = [
  { global: [LANES], local: [16] },
  { global: [96, 40], local: [8, 2], offset: [3, 5] },
  { global: [16, 20, 12], local: [4, 2, 2], offset: [7, 0, 9] },
].flatMap((launch) => {
  const row = { types: ['ulong'], widths: [1], launch } as const satisfies Partial<Row>;
  return [
    { ...row, call: 'get_work_dim()' },
    ...each('global_size global_id local_size local_id num_groups group_id global_offset', {
      ...row,
      call: '(ulong3)(get_@(0), get_@(1), get_@(2))',
      gives: 'ulong3',
    }),
  ];
});
