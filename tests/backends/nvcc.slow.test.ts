import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { findNvcc } from '../../app/backends/cuda/nvcc.ts';
import { locateLog } from '../../app/model/line-map.ts';
import { CUDA_SOURCE_OPTION } from '../../app/plan/language.ts';
import { tempHome } from '../support/cli.ts';
import { nvcc, planForH200 } from '../support/cuda-plan.ts';
import { compileForH200, hasNvrtc } from '../support/nvrtc.ts';

const compile = (source, options = []) => compileForH200(source, [CUDA_SOURCE_OPTION, ...options], nvcc);
const fixture = (name) => join(import.meta.dirname, 'cuda-files', name);

function logOf(source, options) {
  try {
    compile(source, options);
  } catch (error) {
    return locateLog(error.log, source);
  }
}

describe.skipIf(!nvcc || !hasNvrtc)('nvcc', { timeout: 120_000 }, () => {
  let home;
  beforeEach(() => vi.stubEnv('WEIR_HOME', (home = tempHome())).stubEnv('TMPDIR', home));
  afterEach(() => vi.unstubAllEnvs());

  test('a whole program gives its instance, its types and its cooperative kernel, and its host code no state', () => {
    const { compiled, arrays, steps, warnings } = planForH200(fixture('small-floats.yaml'), { T: '__nv_fp8_e4m3' });
    expect([compiled.compiler, arrays.z.type, warnings]).toEqual([`nvcc ${nvcc.version}`, 'fp8_e4m3', []]);
    expect([...steps[0].args[3].value]).toEqual([0x34]);
    expect(compiled.kernels.map(({ name, isCooperative }) => [name, isCooperative])).toEqual([
      ['axpy<float>', false],
      ['mirror', true],
      ['axpy<__nv_fp8_e4m3>', false],
    ]);
    expect(compiled.image.toString('latin1', 1, 4)).toBe('ELF');
    expect(compiled.ptx).not.toContain('weir_');
  });

  test('device code stays with NVRTC, unless it has an option that only nvcc knows', () => {
    const source = '#include <stdint.h>\n__global__ void k(int32_t *x) { *x = 1; }';
    expect(compile(source).compiler).toBe('NVRTC');
    expect(compile(source, ['-Xptxas', '-O1', '-Xptxas', '-v', '--expt-relaxed-constexpr']).compiler).toMatch(/^nvcc/);
  });

  test("errors name the user's file, line and column", () => {
    const line = '\t/* é */   __global__ void k(int *x) { x[N] =   nothing; }';
    const source = `#line 1 "a.h"\n#include <time.h>\n#line 7 "main.cu"\n${line}`;
    expect(logOf(source, ['-DN=1000'])).toContain(`main.cu:7:${line.indexOf('nothing') + 1}: error: identifier`);
    expect(logOf('#line 3 "main.cu"\n#include <helper.h>')).toContain(
      'main.cu:3:10: error: Cannot find the header helper.h. Add its folder under include.',
    );
  });

  test("a macro's value stays text", () => {
    const trace = join(home, 'ran');
    compile('int main() {}\n__global__ void k() {}', [
      '-DA=$(touch${IFS}$WEIR_HOME/ran)',
      '-D_B=`>ran`',
      '-DC=1 -ccbin=none',
    ]);
    expect(existsSync(trace)).toBe(false);
  });

  test('a build is used again until a header that it read changes, or its entry is damaged', () => {
    const [headers, cache] = [join(home, 'my headers'), join(home, 'cache', 'nvcc')];
    mkdirSync(headers);
    vi.stubEnv('CPATH', headers);
    const source = '#include <answer.h>\n__global__ void k(int *x) { *x = ANSWER; }';
    const entry = () => join(cache, readdirSync(cache)[0]);
    writeFileSync(join(headers, 'answer.h'), '#define ANSWER 4711\n');
    const [first, { ino }] = [compile(source), statSync(entry())];
    expect(compile(source, ['-DWEIR_BUILD=1'])).toEqual(first);
    expect([readdirSync(cache).length, statSync(entry()).ino]).toEqual([1, ino]);
    writeFileSync(join(headers, 'answer.h'), '#define ANSWER 90210\n');
    expect(compile(source).ptx).toContain('90210');
    writeFileSync(entry(), '{"log":');
    expect(compile(source).ptx).toContain('90210');
  });

  test('one that is newer than the driver is passed over', () => {
    expect(findNvcc(parseInt(nvcc.version) - 1)?.version).not.toBe(nvcc.version);
    expect(findNvcc(Infinity, { WEIR_NVCC: join(home, 'nowhere') })).toBeUndefined();
  });
});
