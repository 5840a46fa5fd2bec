// Writes experiments into the user's folder. It replaces no file, and keeps to the limit on bytes.
import { lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { npyHeader, type ArrayFormat } from '../../arrays/files/npy.ts';
import { lazy, sum } from '../../model/lists.ts';
import { describeFileError } from '../../system/file-errors.ts';
import { folded, freeName } from '../../system/file-names.ts';
import { pastLimit, Refusal } from '../refusal.ts';
import type { Data } from './arrays.ts';

const MOST_NAME_LENGTH = 100;

export const headerOf = (format: ArrayFormat | null): Buffer => (format ? npyHeader(format) : Buffer.alloc(0));

export class CaptureFolder {
  readonly path: string;
  readonly maxBytes: number;
  readonly kernels = new Set<KernelFolder>();
  /** The folded names in it. They are read once, since a tuner has thousands of kernels. */
  readonly names = lazy(() => new Set(readdirSync(this.path).map(folded)));

  constructor(path: string, maxBytes: number) {
    this.path = path;
    this.maxBytes = maxBytes;
  }

  get bytes(): number {
    return sum([...this.kernels], ({ bytes }) => bytes);
  }

  add(kernel: string): KernelFolder {
    const plain = kernel.replace(/[^\p{L}\w]/gu, '_').slice(0, MOST_NAME_LENGTH);
    const exists = (name: string): boolean => lstatSync(join(this.path, name), { throwIfNoEntry: false }) !== undefined;
    const name = freeName(plain, (each) => this.names().has(folded(each)) || exists(each));
    this.names().add(folded(name));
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

  /** A name for a new data file. */
  nameFor(stem: string, format: ArrayFormat | null): string {
    const taken = new Set([...this.sizes.keys()].map(folded));
    return freeName(`${stem}.${format ? 'npy' : 'bin'}`, (name) => taken.has(folded(name)));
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
    const path = known ?? this.write(this.nameFor(stem, format), header, data.read());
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
    this.owner.names().delete(folded(this.name));
  }
}
