import { readOwnFile } from '../system/read-text.ts';

/** Files of `kernels/`, joined. The line markers make build logs name the file. */
export function kernelSource(...files: string[]): string {
  return files.map((file) => `#line 1 "${file}"\n${readOwnFile('kernels', file)}`).join('\n');
}

export function defineFlags(macros: Record<string, string | number | boolean>): string[] {
  return Object.entries(macros).map(
    ([name, value]) => `-D${name}=${typeof value === 'boolean' ? Number(value) : value}`,
  );
}

export const programKey = (source: string, options: string[]): string => `${options.join(' ')}\n${source}`;
