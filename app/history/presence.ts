// On some network disks a lock holds only among the processes of one machine: NFS with `nolock`, Lustre with
// `localflock`, sshfs. Two machines would then damage the history, and take each other's runs for abandoned.
// So each process keeps a locked file fresh. Another machine's that is fresh and seems unlocked exposes such a disk.
import { randomBytes } from 'node:crypto';
import { existsSync, statSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError, unlessThrown } from '../model/errors.ts';
import { removeTemporary } from '../system/clean-up.ts';
import { namesIn } from '../system/names-in.ts';
import { pause } from '../system/pause.ts';
import { isLocked, lockFolderOf, takeLock, type Lock } from './lock.ts';

const TOUCH_MS = 10_000;
/** Allows for a busy process, for clocks that differ, and for NFS, which may show a minute's old times. */
const FRESH_MS = 120_000;
/** A process takes less between making its file and locking it. */
const SETTLING_MS = 500;

const ageOf = (path: string): number => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
const machineOf = (name: string): string => name.slice(name.indexOf('@') + 1);

const folderBeside = (path: string): string => join(lockFolderOf(dirname(path)), 'open');

/** How the machine that serves a disk, and sees a local one, knows that others use the history at `path` too. */
export const wasOpenedOverNetwork = (path: string): boolean => existsSync(folderBeside(path));

function unlockedIn(folder: string): string[] {
  return namesIn(folder).filter((name) => name.includes('@') && !isLocked(join(folder, name)));
}

/** Held while the history at `path` is open. Throws where another machine has it open and no lock keeps the two apart. */
export function announcePresence(path: string): Lock {
  const [folder, here] = [folderBeside(path), encodeURIComponent(hostname())];
  const own = join(folder, `${randomBytes(6).toString('hex')}@${here}`);
  const lock = takeLock(own);
  // By path: closing a descriptor of the file would drop its lock.
  const touch = (): void => unlessThrown(() => utimesSync(own, new Date(), new Date()), undefined);
  const timer = setInterval(touch, TOUCH_MS).unref();
  const release = (): void => {
    clearInterval(timer);
    lock.release();
    removeTemporary(own);
  };
  touch();

  const isFresh = (name: string): boolean => ageOf(join(folder, name)) < FRESH_MS;
  const isRival = (name: string): boolean => machineOf(name) !== here && isFresh(name);
  const unlocked = unlockedIn(folder);
  for (const name of unlocked) if (!isFresh(name)) removeTemporary(join(folder, name));
  if (!unlocked.some(isRival)) return { release };
  pause(SETTLING_MS);
  const rival = unlockedIn(folder).find((name) => unlocked.includes(name) && isRival(name));
  if (!rival) return { release };
  release();
  throw new InputError(
    `The history at ${path} is open on ${machineOf(rival)}, and this disk's locks do not reach from there to here. ` +
      'Close Weir there, or set WEIR_HOME to another folder. If it was killed there, try again in two minutes.',
  );
}
