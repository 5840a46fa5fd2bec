import AdmZip from 'adm-zip';
import { InputError, messageOf, unknownName } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';

/** Inflating holds an array twice, and Electron dies of an allocation near 2 GiB. */
export const MAX_NPZ_BYTES = 2 ** 30;
const MAX_NPZ_ARRAYS = 10_000;
const [STORED, DEFLATED] = [0, 8];

/** The `.npy` file that an archive holds under the name `chosen`, or else its only one, or else `fallback`. */
export function npyInArchive(
  bytes: Buffer,
  path: string,
  chosen: string | undefined,
  fallback: string,
): { name: string; bytes: Buffer } {
  const unzipping = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw new InputError(`${path} is a damaged or truncated archive (${messageOf(error).replace('ADM-ZIP: ', '')}).`);
    }
  };
  const zip = unzipping(() => new AdmZip(bytes, { noSort: true }));
  if (zip.getEntryCount() > MAX_NPZ_ARRAYS)
    throw new InputError(`${path} holds ${zip.getEntryCount()} files, and the limit is ${MAX_NPZ_ARRAYS}.`);
  const entries = unzipping(() => zip.getEntries());
  const arrays = new Map(
    entries.filter(({ entryName }) => entryName.endsWith('.npy')).map((entry) => [entry.entryName.slice(0, -4), entry]),
  );
  if (arrays.size === 0) {
    const isWorkbook = entries.some(({ entryName }) => /^(xl\/|content\.xml)/.test(entryName));
    const cause = isWorkbook ? 'a spreadsheet. Save it as CSV' : 'a zip archive with no NumPy array in it';
    throw new InputError(`${path} is ${cause}.`);
  }
  const names = [...arrays.keys()];
  const name = chosen ?? (names.length === 1 ? names[0] : fallback);
  const entry = arrays.get(name);
  if (!entry) {
    const { message } = unknownName('array', name, names.slice(0, 40));
    throw new InputError(
      `${message} ${chosen === undefined ? 'Add array: NAME to choose from' : 'These are in'} ${path}.`,
    );
  }
  const { size, method, encrypted } = entry.header;
  if (size > MAX_NPZ_BYTES)
    throw new InputError(
      `Array ${name} of ${path} has ${formatBytes(size)}, and the limit is ${formatBytes(MAX_NPZ_BYTES)}. Save it as .npy.`,
    );
  if (encrypted || (method !== STORED && method !== DEFLATED))
    throw new InputError(`${path} is encrypted, or compressed in a way that NumPy does not write.`);
  return { name, bytes: unzipping(() => entry.getData()) };
}
