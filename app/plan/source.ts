import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../system/paths.ts';

/** Files of `kernels/`, joined. The line markers make build logs name the file. */
export function kernelSource(...files: string[]): string {
  const read = (file: string): string =>
    readFileSync(join(packageRoot, 'kernels', file), 'utf8').replace(/^\uFEFF/, '');
  return files.map((file) => `#line 1 "${file}"\n${read(file)}`).join('\n');
}

export function defineFlags(macros: Record<string, string | number | boolean>): string[] {
  return Object.entries(macros).map(
    ([name, value]) => `-D${name}=${typeof value === 'boolean' ? Number(value) : value}`,
  );
}
