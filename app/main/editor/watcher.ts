import { unwatchFile, watchFile } from 'node:fs';

const POLL_MS = 700;

/** Polls, since editors save by renaming and network folders send no events. Gives a way to say which files. */
export function watchFiles(onChange: (path: string) => void): (paths: readonly string[]) => void {
  let watched: readonly string[] = [];
  return (paths) => {
    for (const path of watched.filter((each) => !paths.includes(each))) unwatchFile(path);
    for (const path of paths.filter((each) => !watched.includes(each))) {
      watchFile(path, { interval: POLL_MS, persistent: false }, () => onChange(path));
    }
    watched = paths;
  };
}
