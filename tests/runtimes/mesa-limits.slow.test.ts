import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { selectTargets } from '../../app/workbench/devices/selection.ts';
import { project } from '../experiment/support.ts';
import { checkout, smallRun, tempHome, weir } from '../support/cli.ts';
import { cpu } from '../support/devices.ts';
import { hasMesa, mesaEnv, onRusticl, rusticlResults } from '../support/mesa.ts';

const groupsOf = ({ launches }) => launches.map(({ local }) => local.reduce((a, b) => a * b));

const sumWith = (half) => `__kernel void sum(__global const float *in, __global float *out, __local float *s) {
  int l = get_local_id(0);
  s[l] = in[get_global_id(0)];
  for (int d = ${half}; d > 0; d /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < d) s[l] += s[l + d];
  }
  if (l == 0) out[get_group_id(0)] = s[0];
}`;

describe.skipIf(!hasMesa)("Mesa's rusticl, whose event times are made up", () => {
  test('gives offload no stage times, and no time that is too short to be true', async () => {
    const results = await rusticlResults('offload', { n: 2 ** 20, method: 'pinned,mapped,overlapped' });
    const [pinned, mapped, overlapped] = results;
    expect(results.map(({ metrics }) => Object.keys(metrics))).toEqual(
      Array(3).fill([expect.stringMatching(/PerSecond/)]),
    );
    expect(pinned.notes.join()).toContain('Its stages have no times');
    expect(mapped.traits).toEqual(['zero-copy']);
    // Its clFinish does not wait for what was flushed, and chunks are.
    expect(overlapped.seconds.min).toBeGreaterThan((12 * 2 ** 20) / 20e9);
  });

  test('gives pipeline no timeline', async () => {
    const home = tempHome();
    const axes = { iterations: 10, pattern: 'uniform', route: 'copy', sync: 'finish' };
    expect(await rusticlResults('pipeline', axes, { home })).toMatchObject([{ status: 'ok' }]);
    expect((await weir(['trace', 'latest', '-o', 'trace.json'], { home })).stderr).toContain('has no timeline');
  });

  test("has its kernels' shares timed by the host", async () => {
    const source = `__kernel void light(__global uint *x) { x[get_global_id(0)] = 1; }
      __kernel void heavy(__global uint *x) {
        uint bits = x[get_global_id(0)];
        for (int i = 0; i < 4000; i++) bits = (bits ^ (bits >> 7)) * 0x9e3779b9u;
        x[get_global_id(0)] = bits;
      }`;
    const steps = ['light', 'heavy'].map((kernel) => ({ kernel }));
    const spec = { source: 'k.cl', global: [4096], args: { x: { shape: [4096] } }, steps };
    const [{ kernels }] = await rusticlResults(project({ 'e.json': JSON.stringify(spec), 'k.cl': source }));
    expect(kernels.map(({ name, seconds }) => [name, seconds > 1e-6])).toEqual([
      ['light', true],
      ['heavy', true],
    ]);
  });
});

describe.skipIf(!hasMesa)("Mesa's rusticl, whose kernels take groups of 32", () => {
  test('runs Brook with automatic groups, and refuses a larger one that is chosen', async () => {
    const axes = { n: 100_003, layout: 'buffer', width: 1, group: 'auto,64' };
    const [automatic, chosen] = await rusticlResults(join(checkout, 'examples/brook/saxpy.yaml'), axes);
    expect([automatic.status, automatic.checked, groupsOf(automatic)]).toEqual(['ok', true, [32]]);
    expect([chosen.status, chosen.message]).toEqual([
      'unsupported',
      expect.stringMatching(/needs 64 .* gives it 32. Choose a smaller group/),
    ]);
  });

  test.each([
    [['TILE'], /gives it 32\. Make local smaller by lowering TILE\.$/],
    [[64], /gives it 32\. Give a smaller local \(or --local\).* such as TILE\.$/],
    [[2048], /device allows.* Give a smaller local/],
  ])('says how to make a local of %s smaller', async (local, advice) => {
    const spec = { source: 'k.cl', global: [4096], local, defines: { TILE: 64 }, args: { x: { shape: [4096] } } };
    const source = 'kernel void k(global int *x) { x[get_global_id(0)] = TILE; }';
    const [{ message }] = await rusticlResults(project({ 'e.json': JSON.stringify(spec), 'k.cl': source }));
    expect(message).toMatch(advice);
  });

  test('gets an FFT that is generated for that limit', async () => {
    const [result] = await rusticlResults('fft', { size: '64x64', plan: 'cooperative', width: 1, points: 4 });
    expect(result).toMatchObject({ status: 'ok', checked: true, groupLimit: 32 });
    expect(Math.max(...groupsOf(result))).toBe(32);
  });

  test("narrows a bare kernel's guessed group, unless the kernel counts on it", async () => {
    const home = tempHome();
    const expectation = ['--arg', 'in={shape: [n], fill: 1}', '--expect', 'out=32'];
    const [free] = await rusticlResults(
      project({ 'k.cl': sumWith('get_local_size(0) / 2') }),
      { n: 4096 },
      { args: expectation, home },
    );
    expect([free.status, free.checked, groupsOf(free)], free.message).toEqual(['ok', true, [32]]);
    const explained = await weir(['explain', '--run', 'latest', '--case', '1'], { home, env: mesaEnv('rusticl') });
    expect(explained.stdout, explained.stderr).toMatch(/work-groups of 32/);
    const [fixed] = await rusticlResults(project({ 'k.cl': sumWith('32') }), { n: 4096 });
    expect(fixed.status).toBe('unsupported');
  });

  test('keeps a square group square', async () => {
    const source = `kernel void transpose(global const float *a, global float *b, int n) {
      const int side = get_local_size(0);
      int x = get_group_id(0) * side + get_local_id(0), y = get_group_id(1) * side + get_local_id(1);
      if (x < n && y < n) b[x * n + y] = a[y * n + x];
    }`;
    const [result] = await rusticlResults(project({ 'k.cl': source }), {}, { args: ['--arg', 'n=64'] });
    expect([result.status, result.launches[0].local, result.warnings ?? []]).toEqual(['ok', [4, 4], []]);
    const [wrong] = await rusticlResults(
      project({ 'k.cl': source }),
      {},
      { args: ['--arg', 'n=64', '--expect', 'b=a[i]'] },
    );
    expect([wrong.status, wrong.message]).toEqual(['wrong', expect.stringContaining('was made smaller')]);
  });

  test.each(['s[l] - s[255]', 's[l ^ 0x20]', 's[l] + s[l % 32]'])(
    'does not narrow a kernel that reads %s',
    async (read) => {
      const source = `kernel void k(global const float *a, global float *out) {
      local float s[256];
      int l = get_local_id(0), i = get_group_id(0) * get_local_size(0) + l;
      s[l] = a[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = ${read};
    }`;
      expect(await rusticlResults(project({ 'k.cl': source }), { n: 4096 })).toMatchObject([{ status: 'unsupported' }]);
    },
  );
});

describe.skipIf(!hasMesa)("Mesa's two runtimes", () => {
  test('a kernel in double is unsupported where there is no fp64', async () => {
    const file = project({ 'k.cl': '__kernel void k(__global double *x) { x[get_global_id(0)] *= 2; }' });
    const { json, status } = await onRusticl(['run', file, '--quick', '--json']);
    expect([status, json.results[0].status]).toEqual([0, 'unsupported']);
    expect(json.results[0].message).toMatch(/^This device has no cl_khr_fp64\. k\.cl:1:/);
  });

  test('a loop that llvmpipe cuts short is wrong, with that as a likely cause', async () => {
    const source = `__kernel void k(__global uint *x, uint steps) {
      uint count = 0;
      for (uint left = steps; left > 0; left--) count += 1 + x[0];
      x[1] = count;
    }`;
    const spec = {
      source: 'k.cl',
      global: [1],
      values: { steps: [65_000, 66_000] },
      args: { x: { shape: [2], fill: 0 }, steps: 'steps' },
      expect: { x: 'i * steps' },
    };
    const results = await rusticlResults(project({ 'e.json': JSON.stringify(spec), 'k.cl': source }));
    expect(results.map(({ status }) => status)).toEqual(['ok', 'wrong']);
    expect(results[1].message).toMatch(/got 65535.*ends a work-item's loops/);
  });

  test('stay out of a run that has a real device, unless they are named', () => {
    const on = (change) => ({ ...cpu, device: { ...cpu.device, ...change } });
    const [rusticl, clover] = [
      on({ id: 'r', name: 'llvmpipe' }),
      on({ id: 'c', name: 'Radeon', unsupported: 'Too old.' }),
    ];
    const chosen = (targets, ...choices) => selectTargets({ targets, problems: [] }, choices);
    expect(chosen([clover, rusticl, cpu])).toEqual([cpu]);
    expect(chosen([clover, rusticl, cpu], 'cpu', 'r')).toEqual([cpu, rusticl]);
    expect(chosen([clover, rusticl])).toEqual([rusticl]);
    expect(chosen([clover])).toEqual([clover]);
  });

  test('are told apart, and Clover is unsupported with the reason', async () => {
    const env = mesaEnv('rusticl', 'clover');
    const listed = await weir(['devices'], { env });
    expect(listed.stderr).toMatch(/Nothing can run on llvmpipe \(Clover\).*OpenCL C 1\.1/);
    expect(listed.stdout).toMatch(/llvmpipe \(rusticl\).*\n.*llvmpipe \(Clover\)/);
    const { json } = await weir([...smallRun().map((word) => (word === 'pocl' ? 'clover' : word)), '--json'], { env });
    expect(json.results).toMatchObject([
      { status: 'unsupported', message: expect.stringContaining('only OpenCL C 1.1') },
    ]);
    const doctor = await weir(['doctor', '--json'], { env });
    expect(doctor.json.filter(({ id }) => id === 'unsupported-device')).toMatchObject([{ severity: 'note' }]);
  });
});
