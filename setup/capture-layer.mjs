// Compiles the library that `weir capture` puts into a program: for the build, and again on a machine that it does not fit.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './places.mjs';

const SOURCES = join(root, 'kernels', 'capture');

// Linked against no C library, it names no symbol versions, and so loads with an older glibc too.
// -O2 is needed: its dlsym must end in a jump.
const FLAGS = [
  '-std=gnu11',
  '-O2',
  '-shared',
  '-fPIC',
  '-fvisibility=hidden',
  '-nostdlib',
  '-Wl,-z,lazy',
  '-U_FORTIFY_SOURCE',
];

const sourceFiles = () =>
  readdirSync(SOURCES)
    .filter((name) => /^\w+\.[ch]$/.test(name))
    .sort()
    .map((name) => join(SOURCES, name));

/** It changes with the source and the processor, so a library that has this name is the right one. */
export function layerName() {
  const hash = createHash('sha256').update(FLAGS.join());
  for (const path of sourceFiles()) hash.update(readFileSync(path));
  return `capture-${process.arch}-${hash.digest('hex').slice(0, 12)}.so`;
}

/**
 * @param {string} target
 * @returns {string | null} Why it failed.
 */
export function compileLayer(target) {
  const compiler = process.env.CC || 'cc';
  const files = sourceFiles().filter((path) => path.endsWith('.c'));
  const { status, error, stderr } = spawnSync(compiler, [...FLAGS, ...files, '-lgcc', '-o', target], {
    encoding: 'utf8',
  });
  if (status === 0) return null;
  return error
    ? `${compiler} cannot be started`
    : `${compiler} failed:\n${stderr.trim().split('\n').slice(0, 10).join('\n')}`;
}
