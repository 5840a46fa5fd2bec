// A guess's `n`, `w`, `h` and `d` count work-items, and scripts and stored runs rely on it. Where a work-item takes
// more or less than one point of the data, the data's extent is `data_n` and so on.

export const isSizeName = (name: string): boolean => /^(data_)?[nwhd]$/.test(name);

/** `n` for both `n` and `data_n`. */
export const plainNameOf = (size: string): string => size.replace(/^data_/, '');

export const dataNameOf = (size: string): string => `data_${plainNameOf(size)}`;

/** What a guess for another version of the kernel may call the same extent of the data. */
export function twinOf(name: string): string | undefined {
  if (!isSizeName(name)) return undefined;
  return name === plainNameOf(name) ? dataNameOf(name) : plainNameOf(name);
}
