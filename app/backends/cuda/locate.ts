// Finds CUDA's libraries without loading them, so the workbench may ask too.
import { existsSync, readFileSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { namesIn } from '../../system/names-in.ts';
import { MissingLibrary, type BackendEntry, type Runtime } from '../backend.ts';
import { OLDEST_RELEASE } from './releases.ts';

const IS_WINDOWS = process.platform === 'win32';
const DRIVER = IS_WINDOWS ? /^nvcuda\.dll$/ : /^libcuda\.so\.1$/;
const NVRTC = IS_WINDOWS ? /^nvrtc64_(\d+)0_0\.dll$/ : /^libnvrtc\.so\.(\d+)$/;
const NVCC = IS_WINDOWS ? 'nvcc.exe' : 'nvcc';
const NCU = IS_WINDOWS ? 'ncu.exe' : 'ncu';

const filesIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));

const namedToolkits = (env: NodeJS.ProcessEnv): string[] =>
  [env.CUDA_HOME, env.CUDA_PATH, env.CONDA_PREFIX].flatMap((root) => root || []);

const usualToolkits = (): string[] => [
  '/opt/cuda',
  ...filesIn('/usr/local')
    .filter((path) => basename(path).startsWith('cuda'))
    .sort(),
];

/** Where the system's loader would look, in its order. */
function systemLibraries(env: NodeJS.ProcessEnv): string[] {
  const folders = (IS_WINDOWS ? env.PATH : env.LD_LIBRARY_PATH)?.split(delimiter).filter(Boolean) ?? [];
  const cache = existsSync('/etc/ld.so.cache') ? readFileSync('/etc/ld.so.cache', 'latin1') : '';
  const cached = cache.split('\0').filter((path) => /^\/(?!.*(i386|lib32)).*\/lib(cuda|nvrtc)\./.test(path));
  return [...folders.flatMap(filesIn), ...cached, ...['/usr/lib/wsl/lib', '/run/opengl-driver/lib'].flatMap(filesIn)];
}

/** CUDA's runtime, where an NVIDIA driver is installed. `own` are the compilers that Weir installed. */
export function cudaRuntimes(own: { nvrtc?: string; nvcc?: string }, env: NodeJS.ProcessEnv = process.env): Runtime[] {
  const library = systemLibraries(env).find((path) => DRIVER.test(basename(path)) && existsSync(path));
  if (!library) return [];
  // Weir installs nvcc with an NVRTC beside it.
  const nvrtc = env.WEIR_NVRTC || (own.nvrtc ?? (own.nvcc && dirname(dirname(own.nvcc))));
  const nvcc = env.WEIR_NVCC || own.nvcc;
  const chosen = { ...(nvrtc && { WEIR_NVRTC: nvrtc }), ...(nvcc && { WEIR_NVCC: nvcc }) };
  return [{ api: 'cuda', library, origin: `the CUDA driver (${library})`, ...((nvrtc || nvcc) && { env: chosen }) }];
}

export const cuda: BackendEntry = {
  api: 'cuda',
  needs: "NVIDIA's driver and NVRTC",
  compiler: { product: 'nvrtc', advice: 'Install NVRTC, which needs no root, or the CUDA Toolkit.' },
  driverAdvice: "Update NVIDIA's driver, and restart.",
  findRuntimes: (libraryOf) => ({
    runtimes: cudaRuntimes({ nvrtc: libraryOf('nvrtc'), nvcc: libraryOf('nvcc') }),
    problems: [],
  }),
};

/**
 * The first NVRTC whose code a driver for this major version of CUDA runs.
 * `WEIR_NVRTC` names the library or its folder, and rules out all others.
 */
export function findNvrtc(driverMajor = Infinity, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const within = (root: string): string[] =>
    ['', 'lib64', 'lib', 'bin', 'bin/x64'].flatMap((sub) => filesIn(join(root, sub)));
  const suits = (path: string): boolean => {
    const major = Number(NVRTC.exec(basename(path))?.[1]);
    return major >= OLDEST_RELEASE.major && major <= driverMajor && existsSync(path);
  };
  const chosen = env.WEIR_NVRTC;
  if (chosen) return existsSync(chosen) && filesIn(chosen).length === 0 ? chosen : within(chosen).find(suits);
  return [...namedToolkits(env).flatMap(within), ...systemLibraries(env), ...usualToolkits().flatMap(within)].find(
    suits,
  );
}

/** Each copy of a toolkit's program, the preferred first. `chosen` names it or its toolkit, and rules out all others. */
function programPaths(name: string, chosen: string | undefined, env: NodeJS.ProcessEnv, more: string[] = []): string[] {
  if (chosen && existsSync(chosen) && filesIn(chosen).length === 0) return [chosen];
  const inToolkit = (root: string): string => join(root, 'bin');
  const folders = chosen
    ? [chosen, inToolkit(chosen)]
    : [
        ...namedToolkits(env).map(inToolkit),
        ...(env.PATH?.split(delimiter) ?? []),
        ...usualToolkits().map(inToolkit),
        ...more,
      ];
  // A relative folder would find a program that came with the user's download.
  const programs = folders.filter((folder) => chosen || isAbsolute(folder)).map((folder) => resolve(folder, name));
  return programs.filter((path) => existsSync(path));
}

export const nvccPaths = (env: NodeJS.ProcessEnv = process.env): string[] => programPaths(NVCC, env.WEIR_NVCC, env);

/** Nsight Compute's own installers give each version a folder. The newest is first. */
function nsightFolders(env: NodeJS.ProcessEnv): string[] {
  const roots = IS_WINDOWS
    ? [join(env.ProgramFiles ?? '', 'NVIDIA Corporation')]
    : ['/opt/nvidia/nsight-compute', '/usr/local'];
  const folders = roots
    .flatMap(filesIn)
    .filter((path) => /nsight.compute/i.test(path))
    .sort()
    .reverse();
  // On Windows the folder itself has only a batch file, which needs a shell.
  return IS_WINDOWS ? folders.flatMap((folder) => filesIn(join(folder, 'target'))) : folders;
}

export function findNcu(env: NodeJS.ProcessEnv = process.env): string | undefined {
  return programPaths(NCU, env.WEIR_NCU, env, nsightFolders(env)).at(0);
}

/** What a machine with a driver and no compiler needs. */
export function missingNvrtc(driverMajor: number, env: NodeJS.ProcessEnv = process.env): Error {
  if (driverMajor < OLDEST_RELEASE.major)
    return new Error(
      `This driver is for CUDA ${driverMajor}. Weir needs one for CUDA ${OLDEST_RELEASE.major} or later.`,
    );
  const place = env.WEIR_NVRTC ? ` at WEIR_NVRTC (${env.WEIR_NVRTC})` : '';
  return new MissingLibrary(
    'compiler',
    `The driver is there, but no NVRTC for CUDA ${driverMajor}, the compiler, was found${place}. ` +
      'Install NVRTC or the CUDA Toolkit, or set WEIR_NVRTC to the library.',
  );
}
