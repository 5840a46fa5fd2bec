import { createReadStream } from 'node:fs';
import type { RoundRequest } from '../../engine/protocol.ts';
import { Files } from '../../experiment/file/files.ts';
import { HostError } from '../../model/devices/remote.ts';
import { messageOf } from '../../model/errors.ts';
import { sha256OfFile } from '../../system/hash.ts';
import { findWorkload } from '../../workloads/index.ts';
import { CHUNK_BYTES } from './file-services.ts';
import type { Site } from './services.ts';

type Case = Pick<RoundRequest, 'workload' | 'snapshot' | 'params'>;

/** Texts travel in the snapshot; these are the files that a device process reads for itself. */
function dataFilesOf({ workload, snapshot, params }: Case): string[] {
  if (snapshot) return Object.keys(snapshot.stamps);
  const { axes } = findWorkload(workload).info;
  return axes
    .filter(({ id, kind, choices }) => kind === 'file' && id in params && !choices.includes(params[id]))
    .map(({ id }) => String(params[id]));
}

/** Gives a function that sends the data of a case, each file once. `lasting` keeps the files for a Slurm job. */
export function dataSender(site: Site, lasting?: string): (wanted: Case) => Promise<void> {
  const sent = new Set<string>();
  return async (wanted) => {
    for (const path of dataFilesOf(wanted).filter((each) => !sent.has(each))) {
      try {
        const hash = await sha256OfFile(path);
        const isNew = !(await site.call('hasData', hash));
        for await (const chunk of isNew ? createReadStream(path, { highWaterMark: CHUNK_BYTES }) : [])
          await site.call('addData', { hash, chunk: (chunk as Buffer).toString('base64') });
        if (wanted.snapshot) new Files(wanted.snapshot, null).requireUnchanged(path);
        if (isNew) await site.call('keepData', hash);
        await site.call('standIn', { hash, path, lasting });
      } catch (error) {
        throw new HostError(`Cannot copy ${path}. ${messageOf(error)}`);
      }
      sent.add(path);
    }
  };
}

export async function fetchFile(site: Site, path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  while (chunks.length === 0 || chunks.at(-1)?.length === CHUNK_BYTES)
    chunks.push(Buffer.from(await site.call('readChunk', { path, offset: chunks.length * CHUNK_BYTES }), 'base64'));
  return Buffer.concat(chunks);
}
