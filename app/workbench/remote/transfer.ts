import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RoundRequest } from '../../engine/protocol.ts';
import { Files } from '../../experiment/file/files.ts';
import type { Answer, Question } from '../../experiment/script/protocol.ts';
import type { ScriptedSnapshot } from '../../experiment/script/script.ts';
import { HostError } from '../../model/devices/remote.ts';
import { messageOf } from '../../model/errors.ts';
import { temporaryFolder } from '../../system/clean-up.ts';
import { sha256, sha256OfFile } from '../../system/hash.ts';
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

async function upload(site: Site, path: string, hash: string): Promise<void> {
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES }))
    await site.call('addData', { hash, chunk: (chunk as Buffer).toString('base64') });
}

/** Gives a function that sends the arrays that a script returned, each once. */
export function arraySender(site: Site, lasting?: string): (answer: Answer) => Promise<void> {
  const sent = new Set<string>();
  return async ({ arrays }) => {
    for (const { path } of Object.values(arrays).filter((each) => !sent.has(each.path))) {
      const hash = sha256(path);
      await upload(site, path, hash);
      await site.call('keepAsCopy', { hash, path, lasting });
      sent.add(path);
    }
  };
}

/** Runs `work` on a question from another machine, with its files brought here. */
export async function withFilesHere<T>(
  site: Site,
  asked: Question,
  work: (question: Question) => Promise<T>,
): Promise<T> {
  const folder = temporaryFolder('question');
  try {
    const files: Question['files'] = {};
    for (const [key, path] of Object.entries(asked.files))
      await writeFile((files[key] = join(folder.path, sha256(key))), await fetchFile(site, path));
    return await work({ ...asked, files });
  } finally {
    folder.remove();
  }
}

/** Gives a function that sends the data of a case, each file once. `lasting` keeps the files for a Slurm job. */
export function dataSender(site: Site, lasting?: string): (wanted: Case) => Promise<void> {
  const sent = new Set<string>();
  const sendArrays = arraySender(site, lasting);
  return async (wanted) => {
    const snapshot: ScriptedSnapshot | undefined = wanted.snapshot;
    // The other machine would look up the experiment's files by its own rules for paths.
    if (snapshot && !snapshot.file.startsWith('/'))
      throw new HostError('Experiment files cannot be sent from Windows. Run Weir in WSL, or on the other machine.');
    for (const answer of snapshot?.inputs ?? []) await sendArrays(answer);
    for (const path of dataFilesOf(wanted).filter((each) => !sent.has(each))) {
      try {
        const hash = await sha256OfFile(path);
        const isNew = !(await site.call('hasData', hash));
        if (isNew) await upload(site, path, hash);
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
