import { basename, join, posix, resolve, win32 } from 'node:path';
import which from 'which';

/** An app that the Finder starts has only the system's folders on its PATH. */
const MAC_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin'];

/** Windows would also look in the working folder, where a program may have come with the user's download. */
export function programFolders(path = process.env.PATH ?? '', platform = process.platform): string[] {
  if (platform === 'win32') return path.replaceAll('"', '').split(win32.delimiter).filter(Boolean);
  const folders = path.split(posix.delimiter).filter(Boolean);
  if (platform !== 'darwin') return folders;
  // After the user's own folders, and before the system's, whose Python has no NumPy.
  const at = folders.includes('/usr/bin') ? folders.indexOf('/usr/bin') : folders.length;
  return folders.toSpliced(at, 0, ...MAC_FOLDERS.filter((each) => !folders.includes(each)));
}

/** Each program of that name or path, the preferred first. A batch file is none, since it needs a shell. */
export function findPrograms(name: string): string[] {
  const places = basename(name) === name ? programFolders().map((folder) => join(folder, name)) : [name];
  return places.flatMap((place) => which.sync(resolve(place), { nothrow: true, pathExt: '.exe' }) ?? []);
}
