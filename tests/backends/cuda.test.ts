import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ProgramCache } from '../../app/engine/program-cache.ts';
import { CUDA_SOURCE_OPTION } from '../../app/plan/language.ts';
import { differencesOf, referenceSource, runBatches } from '../../scripts/bench/builtins/builtins.ts';
import { batchesOf, sourceOf } from '../../scripts/bench/builtins/programs.ts';
import { allCases } from '../../scripts/bench/builtins/table.ts';
import { benchOn, describeCuda } from '../support/backends.ts';
import { checkout, tempHome, weir } from '../support/cli.ts';
import { cpu } from '../support/devices.ts';

const SEMANTICS = readFileSync(join(import.meta.dirname, 'semantics.cl'), 'utf8');

const EXAMPLE = join(checkout, 'examples', 'warp-sum', 'warp-sum.yaml');

async function exampleOn(device) {
  const { json } = await weir([
    'run',
    EXAMPLE,
    '--device',
    device,
    '--quick',
    '--set',
    'BLOCK=256',
    '--set',
    'ITEMS=4',
    '--json',
  ]);
  return json.results;
}

test('a .cu kernel is unsupported on an OpenCL device', async () => {
  expect(await exampleOn('pocl')).toMatchObject([{ status: 'unsupported', message: expect.stringContaining('.cu') }]);
});

function valuesFrom({ bufferOf, run, read }) {
  const [out, cells] = [bufferOf(new Float64Array(2048)), bufferOf(new Int32Array(16))];
  const scalars = [Float32Array.of(2.5), Int32Array.of(5)].map((value) => ({ value }));
  run(
    SEMANTICS,
    [{ memory: out }, { memory: cells }, { localBytes: 4 }, { localBytes: 2 }, ...scalars],
    [1, 3],
    [1, 1],
  );
  const pairs = read(out, Float64Array);
  return pairs.flatMap((line, at) => (at % 2 === 0 && line > 0 ? { line, value: pairs[at + 1] } : []));
}

describeCuda('kernels', (bench) => {
  const opencl = benchOn(cpu);

  test('OpenCL C gives the values that it gives on PoCL', () => {
    const [found, expected] = [bench, opencl].map(valuesFrom);
    expect(expected.length).toBeGreaterThan(300);
    expect(found.length).toBe(expected.length);
    const isNear = (a, b) => a === b || (![a, b].every(Number.isInteger) && Math.abs(a - b) < 1e-5 * (1 + Math.abs(b)));
    const wrong = expected
      .map((each, at) => ({ ...each, at, found: found[at].value }))
      .filter(({ value, found }) => !isNear(found, value));
    expect(wrong).toEqual([]);
  });

  test('every built-in function agrees with PoCL', { timeout: 600_000 }, async () => {
    const batches = batchesOf(allCases());
    const expected = await runBatches(cpu, batches, referenceSource);
    expect([...differencesOf(batches, await runBatches(bench.target, batches, sourceOf), expected).values()]).toEqual(
      [],
    );
  });

  test('a .cu kernel tells its types, and gets more shared memory than 48 KiB', () => {
    const source = `#include <stdint.h>
      namespace demo {
        using real = double;
        __global__ void fill(real *out, int64_t count, float3 unlike) {
          extern __shared__ real tile[];
          tile[count - 1] = unlike.z;
          *out = tile[count - 1] + count;
        }
      }`;
    const { program } = new ProgramCache(bench.session).get(source, [CUDA_SOURCE_OPTION]);
    expect(program.signature('demo::fill').map(({ name, type, bytes }) => [name, type?.element, bytes])).toEqual([
      ['out', 'double', 8],
      ['count', 'long', 8],
      ['unlike', undefined, 12],
      ['tile', undefined, null],
    ]);
    const memory = bench.session.createBuffer(8);
    const values = [{ value: BigInt64Array.of(8000n) }, { value: Float32Array.of(1, 2, 3) }];
    program.bind('demo::fill', [{ memory }, ...values, { localBytes: 64000 }], [1], [1]).enqueue();
    expect(bench.read(memory, Float64Array)).toEqual([8003]);
  });

  test('a .cu kernel runs from an experiment file', async () => {
    expect(await exampleOn('cuda')).toMatchObject([{ status: 'ok', checked: true }]);
  });

  const folder = join(import.meta.dirname, 'cuda-files');
  test.each(readdirSync(folder).filter((name) => name.endsWith('.yaml')))(
    'the right kernel of %s passes, and the wrong one fails',
    async (name) => {
      const { results } = (await weir(['run', join(folder, name), '--device', 'cuda', '--quick', '--json'])).json;
      expect(results.length).toBeGreaterThan(1);
      expect(results).toMatchObject(
        results.map(({ params }) => (params.WRONG ? { status: 'wrong' } : { status: 'ok', checked: true })),
      );
    },
    120_000,
  );

  test('without NVRTC, the doctor says what to install', async () => {
    const { stdout } = await weir(['doctor'], { env: { WEIR_NVRTC: join(tempHome(), 'nowhere') } });
    expect(stdout).toContain('weir runtimes add nvrtc');
  });

  test('a fault that poisons the context costs one case', async () => {
    const home = tempHome();
    writeFileSync(join(home, 'k.cl'), '__kernel void k(__global int *out) { out[FAR * (1L << 40)] = 7; }');
    writeFileSync(
      join(home, 'k.yaml'),
      'source: k.cl\ndefines: { FAR: [1, 0] }\nglobal: [1]\nargs: { out: { shape: [1] } }\nexpect: { out: { value: 7 } }',
    );
    const { json } = await weir(['run', 'k.yaml', '--device', 'cuda', '--quick', '--json'], { home });
    expect(json.results).toMatchObject([
      { status: 'failed', message: expect.stringContaining('CUDA_ERROR_ILLEGAL_ADDRESS') },
      { status: 'ok', checked: true },
    ]);
  });
});
