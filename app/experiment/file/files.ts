import { statSync } from 'node:fs';
import { InputError, unlessThrown } from '../../model/errors.ts';
import type { Edits } from '../../model/experiments/experiment.ts';
import type { Flag } from '../../model/flags.ts';
import type { Snapshot } from '../../plan/workload.ts';
import { copyOf } from '../../system/copies.ts';
import { readFileUpTo, readTextFile } from '../../system/read-text.ts';

export const MAX_TEXT_BYTES = 4 * 2 ** 20;

function stampOf(path: string): string | null {
  const stats = unlessThrown(() => statSync(path), null);
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : null;
}

/** Where texts that are not in the snapshot yet come from. */
export interface TextSource {
  has(path: string): boolean;
  /** Throws `InputError`. */
  read(path: string): string;
}

export const DISK: TextSource = {
  has: (path) => stampOf(path) !== null,
  read: (path) => readTextFile(path, MAX_TEXT_BYTES),
};

/** An experiment's files. Each text is read once, so that a run sees one version of it from start to end. */
export class Files {
  readonly snapshot: Snapshot;
  /** Every path that was asked for, also in vain. */
  readonly consulted = new Set<string>();
  /** Null in a device process, which takes no text from the disk. */
  private readonly source: TextSource | null;

  constructor(snapshot: Snapshot, source: TextSource | null) {
    this.snapshot = snapshot;
    this.source = source;
  }

  static open(file: string, edits: Edits = {}, flags?: Flag[]): Files {
    const source: TextSource = {
      has: (path) => path in edits || DISK.has(path),
      read: (path) => edits[path] ?? DISK.read(path),
    };
    return Files.from(file, source, flags);
  }

  /** Data files come from the disk, whatever the source of the texts. */
  static from(file: string, source: TextSource, flags?: Flag[]): Files {
    return new Files({ file, texts: {}, stamps: {}, ...(flags && { flags }) }, source);
  }

  /** The same texts, with one more flag. */
  withFlag(flag: Flag): Files {
    return new Files({ ...this.snapshot, flags: [...(this.snapshot.flags ?? []), flag] }, this.source);
  }

  has(path: string): boolean {
    this.consulted.add(path);
    return path in this.snapshot.texts || (this.source?.has(path) ?? false);
  }

  /** Without a byte-order mark, and with every line ending a newline. */
  text(path: string): string {
    this.consulted.add(path);
    const { texts } = this.snapshot;
    if (path in texts) return texts[path];
    if (!this.source) throw new InputError(`${path} was not read when the run was planned.`);
    const text = this.source.read(path);
    // A driver takes the first NUL for the end of the source, and would blame what is then missing.
    const beforeNul = /^[^\0]*(?=\0[\0\s]*[^\0\s])/.exec(text)?.[0];
    if (beforeNul !== undefined)
      throw new InputError(`Line ${beforeNul.split('\n').length} of ${path} holds a NUL character. Remove it.`);
    return (texts[path] = text.replace(/\r\n?/g, '\n'));
  }

  /** Tells one version of a data file from another. */
  stamp(path: string): string {
    this.consulted.add(path);
    const { stamps } = this.snapshot;
    if (path in stamps) return stamps[path];
    const stamp = stampOf(path);
    // Reading fails too, and says why.
    if (stamp === null) readFileUpTo(path, 0);
    return (stamps[path] = stamp ?? '');
  }

  requireUnchanged(path: string): void {
    if (!copyOf(path) && this.stamp(path) !== stampOf(path))
      throw new InputError(`${path} changed during the run. Run it again.`);
  }
}
