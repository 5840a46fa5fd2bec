import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { draftSchema, type Draft } from '../../model/editor.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { sha256 } from '../../system/hash.ts';

// One file for each draft, so that a keystroke rewrites only its own.
const draftPath = (path: string): string => join(app.getPath('userData'), 'drafts', `${sha256(path)}.json`);

export function readDraft(path: string): Draft | null {
  try {
    return draftSchema.parse(JSON.parse(readFileSync(draftPath(path), 'utf8')));
  } catch {
    return null;
  }
}

/** Null forgets the file's draft. */
export function keepDraft(path: string, draft: Draft | null): void {
  if (draft) writeFileAtomically(draftPath(path), JSON.stringify({ path, ...draft }));
  else rmSync(draftPath(path), { force: true });
}
