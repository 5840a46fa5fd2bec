// Writes experiments into the user's folder. It replaces no file, and keeps to the limit on bytes.
import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { npyHeader, type ArrayFormat } from '../../arrays/files/npy.ts';
import { sum } from '../../model/lists.ts';
import { describeFileError } from '../../system/file-errors.ts';
import { pastLimit, Refusal } from '../refusal.ts';
import { freeName } from '../source/headers.ts';
import type { Data } from './arrays.ts';

const MOST_NAME_LENGTH = 100;

export const headerOf = (format: ArrayFormat | null): Buffer => (format ? npyHeader(format) : Buffer.alloc(0));

export class CaptureFolder {
  readonly path: string;
  readonly maxBytes: number;
  readonly kernels = new Set<KernelFolder>();

  constructor(path: string, maxBytes: number) {
    this.path = path;
    this.maxBytes = maxBytes;
  }

  get bytes(): number {
    return sum([...this.kernels], ({ bytes }) => bytes);
  }

  add(kernel: string): KernelFolder {
    const plain = kernel.replace(/[^\p{L}\w]/gu, '_').slice(0, MOST_NAME_LENGTH);
    const name = freeName(plain, (each) => lstatSync(join(this.path, each), { throwIfNoEntry: false }) !== undefined);
    const folder = new KernelFolder(this, name);
    this.kernels.add(folder);
    return folder;
  }
}

/** The folder of one kernel's experiment. */
export class KernelFolder {
  readonly name: string;
  readonly path: string;
  private readonly sizes = new Map<string, number>();
  /** Its data files, by what they hold. */
  private readonly data = new Map<string, string>();
  private readonly owner: CaptureFolder;

  constructor(owner: CaptureFolder, name: string) {
    this.owner = owner;
    this.name = name;
    this.path = join(owner.path, name);
  }

  get bytes(): number {
    return sum([...this.sizes.values()]);
  }

  /** Gives its path. Throws `Refusal`. */
  write(name: string, ...parts: (string | Uint8Array)[]): string {
    const [path, bytes] = [join(this.path, name), sum(parts, (part) => Buffer.byteLength(part))];
    const more = bytes - (this.sizes.get(name) ?? 0);
    if (this.owner.bytes + more > this.owner.maxBytes)
      throw new Refusal(pastLimit(this.bytes + more, this.owner.maxBytes));
    try {
      mkdirSync(dirname(path), { recursive: true });
      parts.forEach((part, at) => writeFileSync(path, part, { flag: at > 0 ? 'a' : 'w' }));
    } catch (error) {
      throw new Refusal(`Cannot write ${path}: ${describeFileError(error)}.`);
    }
    this.sizes.set(name, bytes);
    return path;
  }

  /** Gives the path from this folder. A tuner's builds of one kernel share the files that they have in common. */
  writeArray(stem: string, format: ArrayFormat | null, data: Data): string {
    const header = headerOf(format);
    const key = [stem.split('.')[0], data.key, header.toString('latin1')].join();
    const known = [...this.owner.kernels].find((other) => other.data.has(key))?.data.get(key);
    const path = known ?? this.write(`${stem}.${format ? 'npy' : 'bin'}`, header, data.read());
    if (!known) this.data.set(key, path);
    return relative(this.path, path);
  }

  remove(name: string): void {
    rmSync(join(this.path, name), { force: true });
    this.sizes.delete(name);
  }

  discard(): void {
    rmSync(this.path, { recursive: true, force: true });
    this.owner.kernels.delete(this);
  }
}
