import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compile } from '../../app/backends/cuda/compile.ts';
import { nvrtcFor } from '../../app/backends/cuda/nvrtc.ts';
import { newestRelease, releaseToInstall, targetOption } from '../../app/backends/cuda/releases.ts';
import { failureOf } from '../../app/engine/failure.ts';
import { tempHome } from '../support/cli.ts';
import { hasNvrtc, nvrtc, nvrtcPath } from '../support/nvrtc.ts';

test.skipIf(process.platform === 'win32').each([
  ['580.95.05, 9.0', 13],
  ['590.44, 12.0\n590.44, 7.5', 13],
  ['580.95.05, 8.6\n580.95.05, 6.1', 12],
  ['580.95.05, 7.0', 12],
  ['575.57.08, 9.0', 12],
  ['Failed to initialize NVML: Driver/library version mismatch', 12],
  [null, 12],
])('where nvidia-smi says %j, release %d is installed', async (said, release) => {
  const folder = tempHome();
  if (said) writeFileSync(join(folder, 'nvidia-smi'), `#!/bin/sh\necho '${said}'\n`, { mode: 0o755 });
  expect(await releaseToInstall({ PATH: folder })).toBe(release);
});

test('a card that no release serves does not hold the others back, and a later driver takes later releases', () => {
  expect([newestRelease(13, [35, 90]), newestRelease(14, [90]), newestRelease(14, [70, 90])]).toEqual([13, 14, 12]);
});

test('a card that the compiler does not know gets the PTX of the nearest older one', () => {
  const options = [90, 103, 130].map((capability) => targetOption('NVRTC', capability, [75, 90, 100, 120]));
  expect(options).toEqual(['-arch=sm_90', '-arch=compute_100', '-arch=compute_120']);
});

describe.skipIf(!hasNvrtc)('a real NVRTC', () => {
  const major = parseInt(nvrtc?.version);
  const env = { WEIR_NVRTC: nvrtcPath };
  const failureFrom = (work) => {
    try {
      work();
    } catch (error) {
      return failureOf(error);
    }
  };

  test('serves a Volta card, or says which release does', () => {
    const build = () => compile({ nvrtc }, 70, 'kernel void k(global int *x) { *x = 1; }', []);
    if (major === 12)
      return expect([build().ptx, nvrtcFor(13, [70], env).version]).toEqual([
        expect.stringContaining('sm_70'),
        nvrtc.version,
      ]);
    const message = expect.stringMatching(/^NVRTC 13.* below sm_75, and this one is sm_70\. Install release 12 /);
    expect(failureFrom(build)).toMatchObject({ status: 'unsupported', message });
    expect(failureFrom(() => nvrtcFor(13, [70], env))).toMatchObject({ lacks: 'compiler', message });
    expect(nvrtcFor(13, [70, 90], env).version).toBe(nvrtc.version);
  });

  test('is refused for a driver that is older', () => {
    const cause =
      major === 12 ? 'Weir needs one for CUDA 12 or later' : `for CUDA ${major - 1}. Install release ${major - 1}`;
    expect(() => nvrtcFor(major - 1, [90], env)).toThrow(cause);
  });

  test('is preferred to a newer one that would leave a card out', () => {
    const root = tempHome();
    mkdirSync(join(root, 'lib'));
    writeFileSync(join(root, 'libnvrtc.so.13'), '');
    symlinkSync(nvrtcPath, join(root, 'lib', 'libnvrtc.so.12'));
    expect(nvrtcFor(13, [70, 90], { CUDA_HOME: root }).version).toBe(nvrtc.version);
  });
});
