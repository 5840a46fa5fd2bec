import { readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Runtime } from '../../backends/backend.ts';
import { cudaRuntimes } from '../../backends/cuda/locate.ts';
import type { RuntimeProblem } from '../../model/devices/device.ts';
import { describeFileError } from '../../system/file-errors.ts';
import { packageRoot, weirHome } from '../../system/paths.ts';
import { givesDevices, installedNvrtc, readRegistry, runtimeOf } from './registry.ts';

export const SYSTEM_VENDORS = '/etc/OpenCL/vendors';
const OWN_POCL_VENDORS = join(packageRoot, '.tools', 'pocl', 'etc', 'OpenCL', 'vendors');
export const LOADER: Runtime = { api: 'opencl', library: null, origin: "the system's OpenCL loader" };

function vendorFiles(place: string): string[] {
  try {
    if (!statSync(place).isDirectory()) return [place];
    return readdirSync(place)
      .filter((name) => name.endsWith('.icd'))
      .sort()
      .map((name) => join(place, name));
  } catch {
    return [];
  }
}

export function libraryNamedBy(vendorFileText: string): string {
  return vendorFileText.trim().split('\n')[0].trim();
}

interface Found {
  runtimes: Runtime[];
  problems: RuntimeProblem[];
}

/** The runtimes that a loader would find. */
function systemRuntimes(env: NodeJS.ProcessEnv): Found {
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

/** The system's runtimes and the user's, each to be loaded in a process of its own. */
export function findRuntimes(home: string = weirHome()): Found {
  const { runtimes, problems } = systemRuntimes(process.env);
  const { registrations, damaged } = readRegistry(home);
  return {
    runtimes: [
      ...runtimes,
      ...cudaRuntimes(installedNvrtc(home)),
      ...registrations.filter(givesDevices).map(runtimeOf),
    ],
    problems: [...problems, ...damaged],
  };
}
