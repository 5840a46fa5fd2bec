// Names of files for Windows and macOS, which ignore case. Windows also reserves some names.

/** Equal for the names that such a system takes for one. */
export const folded = (name: string): string => name.normalize().toLowerCase();

/** Whether Windows takes a part of the path for a device. */
export const isReserved = (path: string): boolean => /(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i.test(path);

/** The first of `name`, `name-2` and so on that is free. A file's endings stay last, and its folders as they are. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : name.replace(/(\.[^/]*)?$/, `-${number}$&`);
    if (!isReserved(candidate.replace(/.*\//s, '')) && !isTaken(candidate)) return candidate;
  }
}

/** A name for each that no other has on this system, where arrays `x` and `X` would share a file. */
export function distinctNames(names: string[], platform = process.platform): string[] {
  if (platform === 'linux') return names;
  const taken = new Set<string>();
  return names.map((name) => {
    const free = freeName(name, (each) => taken.has(folded(each)));
    taken.add(folded(free));
    return free;
  });
}
