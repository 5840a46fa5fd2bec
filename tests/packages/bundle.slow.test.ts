import { mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeBundle } from '../../scripts/bundle/archive.mjs';
import { findOnPath } from '../../setup/places.mjs';
import { scratch } from '../setup/scratch.ts';
import { expectMeasured, run, SMALL_RUN, userEnvironment } from './support.ts';

const linuxX64 = process.platform === 'linux' && process.arch === 'x64';

test.runIf(linuxX64)('the headless bundle runs through a link, with no Node', { timeout: 600_000 }, async () => {
  const folder = scratch();
  const archive = join(folder, 'weir.tar.xz');
  await writeBundle(archive);
  expect(statSync(archive).size).toBeLessThan(45e6);
  await run('tar', ['xf', archive], { cwd: folder });

  const bin = join(folder, 'bin');
  mkdirSync(bin);
  for (const name of ['weir', 'weir-bench']) symlinkSync(`../weir-headless-linux-x64/${name}`, join(bin, name));
  // Debian's PoCL links its kernels with ld.
  for (const name of ['readlink', 'ld'].filter(findOnPath)) symlinkSync(findOnPath(name), join(bin, name));
  const options = { cwd: folder, env: userEnvironment({ PATH: bin, WEIR_HOME: join(folder, 'home') }) };

  expectMeasured(JSON.parse((await run('weir', SMALL_RUN, options)).stdout));
  expect((await run('weir-bench', ['--help'], options)).stdout).toContain('Usage');
  // No compiler is on this path, so the layer must have come with the bundle.
  expect((await run('weir', ['capture', '-o', 'out', '--json', '--', '/bin/true'], options)).stdout).toBe('[]\n');
  await expect(run('weir', ['app'], options)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has no window'),
  });
});
