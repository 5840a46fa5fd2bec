// Finds OpenCL's runtimes without loading them, so the workbench may ask too.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { RuntimeProblem } from '../../model/devices/device.ts';
import { describeFileError } from '../../system/file-errors.ts';
import { namesIn } from '../../system/names-in.ts';
import { packageRoot } from '../../system/paths.ts';
import type { BackendEntry, FoundRuntimes, Runtime } from '../backend.ts';

export const SYSTEM_VENDORS = '/etc/OpenCL/vendors';
const OWN_POCL_VENDORS = join(packageRoot, '.tools', 'pocl', 'etc', 'OpenCL', 'vendors');
export const LOADER: Runtime = { api: 'opencl', library: null, origin: "the system's OpenCL loader" };

/** `place` is a folder of vendor files, or one such file. */
export function vendorFiles(place: string): string[] {
  if (existsSync(place) && !statSync(place).isDirectory()) return [place];
  return namesIn(place).flatMap((name) => (name.endsWith('.icd') ? join(place, name) : []));
}

export function libraryNamedBy(vendorFileText: string): string {
  return vendorFileText.trim().split('\n')[0].trim();
}

/** The runtimes that a loader would find. */
function systemRuntimes(env: NodeJS.ProcessEnv): FoundRuntimes {
  if (process.platform === 'win32' || process.platform === 'darwin') return { runtimes: [LOADER], problems: [] };

  const origins = new Map<string, string>();
  const problems: RuntimeProblem[] = [];
  for (const file of [env.OCL_ICD_VENDORS || SYSTEM_VENDORS, OWN_POCL_VENDORS].flatMap(vendorFiles)) {
    try {
      const library = libraryNamedBy(readFileSync(file, 'utf8'));
      if (library) origins.set(library, `${library} (${file})`);
      else problems.push({ runtime: file, message: 'The file is empty; it should name a library.' });
    } catch (error) {
      problems.push({ runtime: file, message: `Cannot read it: ${describeFileError(error)}.` });
    }
  }
  for (const library of env.OCL_ICD_FILENAMES?.split(delimiter).filter(Boolean) ?? []) {
    if (!origins.has(library)) origins.set(library, `${library} (OCL_ICD_FILENAMES)`);
  }
  const runtimes = [...origins].map(([library, origin]): Runtime => ({ api: 'opencl', library, origin }));
  // Some distributions build their loader to look elsewhere.
  return { runtimes: runtimes.length > 0 || env.OCL_ICD_VENDORS ? runtimes : [LOADER], problems };
}

export const opencl: BackendEntry = {
  api: 'opencl',
  needs: "a GPU's driver or PoCL",
  findRuntimes: () => systemRuntimes(process.env),
};
