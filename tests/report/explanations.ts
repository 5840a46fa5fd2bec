// Made-up explanations of a transpose of 1,024 × 1,024 floats, in its three stages.
import { explanationSchema } from '../../app/model/results/explanation.ts';
import { range } from '../analysis/runs.ts';

const REQUESTS = 32_768;
const SOURCE = `__kernel void transpose(__global const float *in, __global float *out) {
  int x = get_global_id(0), y = get_global_id(1);
  float value = in[y * 1024 + x];
  out[x * 1024 + y] = value;
  tile[ly][lx] = value;
  value = tile[lx][ly];
}`;

export const access = (line, buffer, kind, strideBytes, share, more = {}) => ({
  ...{ file: 'transpose.cl', line, column: 3, kernel: 'transpose', expression: `${buffer}[i]`, buffer, kind },
  ...{ requests: REQUESTS, strideBytes, share, warp: { offsets: range(32, (at) => at * strideBytes), bytes: 4 } },
  ...(buffer === 'tile'
    ? { space: 'local', wavefrontsPerRequest: strideBytes === 128 ? 32 : 1, idealWavefrontsPerRequest: 1 }
    : { space: 'global', sectorsPerRequest: Math.min(32, strideBytes), idealSectorsPerRequest: 4 }),
  ...more,
});

const traffic = { readRequests: REQUESTS, readSectors: 4 * REQUESTS, writeRequests: REQUESTS };
export const TRAFFIC = { ...traffic, writeSectors: 32 * REQUESTS, localReadWavefronts: 0, localWriteWavefronts: 0 };

export const NVIDIA = { id: 'nvidia', name: 'an NVIDIA GPU', isOwn: true, width: 32, sectorBytes: 32, banks: 32 };

export const explanationOf = (accesses, diagnoses = [], more = {}) =>
  explanationSchema.parse({
    ...{ model: NVIDIA, bound: 'memory', isAtCeiling: false, seconds: 60e-6, bytes: 2 ** 23, flops: 0 },
    ...{ ceilings: [{ roof: 'memory', value: 1000, share: 0.14 }], accesses, branches: [] },
    diagnoses: diagnoses.map((each) => ({ file: 'transpose.cl', share: 0.78, ...each })),
    lines: accesses.map(({ file, line, share }) => ({ file, line, share })),
    kernels: [
      {
        ...{ file: 'transpose.cl', line: 1, name: 'transpose', launches: 1, groups: 1024, groupSize: 1024 },
        ...{ sampledGroups: 16, registers: 12, spillBytes: 0, privateBytes: 0, localBytes: 0, isVectorised: null },
        occupancy: { share: 1, limit: 'none' },
      },
    ],
    ...{ modelled: TRAFFIC, counters: { absent: 'Nsight Compute is not installed.' }, outputs: 'same', unseen: [] },
    sources: [{ file: 'transpose.cl', text: SOURCE }],
    ...more,
  });

export const naive = (more) =>
  explanationOf(
    [access(3, 'in', 'read', 4, 0.11), access(4, 'out', 'write', 4096, 0.89)],
    [
      {
        ...{ kind: 'uncoalesced', line: 4, access: 1, remedy: 'Stage the tile in local memory, and write rows.' },
        text: 'Each warp touches 32 sectors where 4 would do.',
      },
    ],
    more,
  );

const tiledAccesses = (stride) => [
  access(3, 'in', 'read', 4, 0.2),
  access(4, 'out', 'write', 4, 0.2),
  access(5, 'tile', 'write', 4, 0.02),
  access(6, 'tile', 'read', stride, 0.58),
];

export const tiled = () =>
  explanationOf(tiledAccesses(128), [
    { kind: 'bank-conflict', line: 6, access: 3, text: '32 work-items share a bank.', remedy: 'Pad each row.' },
  ]);

export const padded = () =>
  explanationOf(tiledAccesses(132), [], {
    isAtCeiling: true,
    ceilings: [{ roof: 'memory', value: 1000, share: 0.93 }],
  });
