import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, mkdir, open, rename, rm, symlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { copyPath } from '../../system/copies.ts';

export const CHUNK_BYTES = 4 * 2 ** 20;

/** Files travel in chunks of base64. Data is kept by its hash, so each version of a file is sent once. */
export function fileServices(folder: string) {
  const scratch = join(folder, `.session-${randomBytes(6).toString('hex')}`);
  const dataPath = (hash: string): string => join(folder, 'data', hash);
  const withFolder = async (path: string): Promise<string> => {
    await mkdir(dirname(path), { recursive: true });
    return path;
  };
  return {
    scratch,
    hasData: (hash: string): boolean => existsSync(dataPath(hash)),

    async addData({ hash, chunk }: { hash: string; chunk: string }): Promise<void> {
      await appendFile(await withFolder(join(scratch, hash)), Buffer.from(chunk, 'base64'));
    },

    async keepData(hash: string): Promise<void> {
      await appendFile(await withFolder(join(scratch, hash)), '', { flush: true });
      await rename(join(scratch, hash), await withFolder(dataPath(hash)));
    },

    /** Makes data stand in for the file at `path`, for this connection or in a folder that outlasts it. */
    async standIn({ hash, path, lasting }: { hash: string; path: string; lasting?: string }): Promise<void> {
      const link = await withFolder(copyPath(resolve(folder, lasting ?? scratch), path));
      await rm(link, { force: true });
      await symlink(dataPath(hash), link);
    },

    /** The same for what a script made, which no later run will ask for. */
    async keepAsCopy({ hash, path, lasting }: { hash: string; path: string; lasting?: string }): Promise<void> {
      await rename(join(scratch, hash), await withFolder(copyPath(resolve(folder, lasting ?? scratch), path)));
    },

    /** A short chunk is the last. */
    async readChunk({ path, offset }: { path: string; offset: number }): Promise<string> {
      const file = await open(path);
      try {
        const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK_BYTES), 0, CHUNK_BYTES, offset);
        return buffer.toString('base64', 0, bytesRead);
      } finally {
        await file.close();
      }
    },
  };
}
