// Holds the arrays that the layer sends until they become .npy files. Equal ones are kept once.
import { createHash } from 'node:crypto';
import { createWriteStream, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

export interface Stored {
  key: string;
  path: string;
  bytes: number;
  users: number;
}

export class Contents {
  bytes = 0;
  private readonly stored = new Map<string, Stored>();
  private readonly folder: string;
  private count = 0;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Only arrays of one `family` are shared. The caller releases it. */
  async add(family: string, body: AsyncIterable<Buffer>): Promise<Stored> {
    const [path, hash] = [join(this.folder, String(this.count++)), createHash('sha256').update(`${family}\0`)];
    let bytes = 0;
    async function* hashed(): AsyncGenerator<Buffer> {
      for await (const piece of body) {
        hash.update(piece);
        bytes += piece.length;
        yield piece;
      }
    }
    try {
      await pipeline(hashed, createWriteStream(path, { highWaterMark: 2 ** 22 }));
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
    const key = hash.digest('hex');
    const stored = this.stored.get(key) ?? { key, path, bytes, users: 0 };
    if (stored.users++ > 0) rmSync(path);
    else this.bytes += bytes;
    this.stored.set(key, stored);
    return stored;
  }

  release(stored: Stored): void {
    if (--stored.users > 0) return;
    this.stored.delete(stored.key);
    this.bytes -= stored.bytes;
    rmSync(stored.path, { force: true });
  }
}

export const readStored = ({ path }: Stored): Buffer => readFileSync(path);
