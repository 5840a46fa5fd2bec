import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '../../system/clean-up.ts';
import { namesIn } from '../../system/names-in.ts';
import { cachedBuild, type Build } from './build-cache.ts';
import { nvccPaths } from './locate.ts';
import type { Output } from './nvrtc.ts';
import { targetOption } from './releases.ts';

export interface Nvcc {
  version: string;
  /** The option that compiles for a compute capability such as 90. */
  target(capability: number): string;
  compile(source: string, options: string[]): Output;
}

/** nvcc reads these, so they are part of what a build is made from. */
const SETTINGS = ['NVCC_PREPEND_FLAGS', 'NVCC_APPEND_FLAGS', 'NVCC_CCBIN', 'CPATH', 'CPLUS_INCLUDE_PATH'];
const NO_HOST_COMPILER =
  /Failed to preprocess host compiler|Cannot find compiler|cannot execute .cc1plus|unsupported (GNU|clang|Microsoft)/;
/** nvcc pastes its options into command lines, unquoted. All but these few characters may mean something to a shell. */
const SHELL_CHARACTER = /[^\p{L}\p{M}\p{N}_=,.:+/@-]/u;

export const lacksHostCompiler = ({ log }: Output): boolean => NO_HOST_COMPILER.test(log);

function refusalOf(option: string): Output {
  const character = JSON.stringify(SHELL_CHARACTER.exec(option)?.[0]);
  const cause = `The option ${option} has the character ${character}, and nvcc hands its options to a shell.`;
  const remedy = 'Use only letters, digits and _ = , . : + / @ -, and part several values with commas.';
  return { log: `nvcc fatal : ${cause} ${remedy}\n`, code: null };
}

function run(path: string, args: string[], cwd?: string): { isDone: boolean; log: string } {
  // Messages are parsed, so they must be in English.
  const env = { ...process.env, LC_ALL: 'C' };
  const { status, stdout, stderr, error } = spawnSync(path, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 26 });
  return { isDone: status === 0, log: error ? `nvcc fatal : ${error.message}` : stdout + stderr };
}

/** The absolute paths in a rule for make. */
function headersIn(rule: string): string[] {
  return [...rule.matchAll(/^\s+((?:\/|\w:).*?)(?: \\)?$/gm)].map(([, path]) => path.replaceAll('\\ ', ' '));
}

function build(path: string, source: string, options: string[]): Build {
  const { path: folder, remove } = temporaryFolder('nvcc');
  const read = (name: string): Buffer => readFileSync(join(folder, name));
  try {
    writeFileSync(join(folder, 'program.cu'), source);
    // For a card that is newer than the compiler, the driver finishes the PTX.
    const form = options.some((option) => /^(-arch|--gpu-architecture)=compute/.test(option)) ? 'ptx' : 'cubin';
    const { isDone, log } = run(path, [`-${form}`, '-keep', '-MD', '-MF', 'headers', ...options, 'program.cu'], folder);
    const advice = NO_HOST_COMPILER.test(log)
      ? 'nvcc fatal : nvcc needs a C++ compiler that it supports, such as g++.\n'
      : '';
    if (!isDone) return { log: advice + log, code: null, headers: [] };
    const ptx = read('program.ptx').toString();
    const image = form === 'cubin' ? read('program.cubin') : Buffer.from(`${ptx}\0`);
    return { log, code: { ptx, image }, headers: headersIn(read('headers').toString()) };
  } finally {
    remove();
  }
}

function openNvcc(path: string, version: string): Nvcc {
  const capabilities = [...run(path, ['--list-gpu-code']).log.matchAll(/sm_(\d+)/g)].map(([, each]) => Number(each));
  // conda-forge's nvcc comes with a g++ that suits it, under a name that nvcc finds only in an activated environment.
  const own = namesIn(dirname(path)).find((name) => name.endsWith('-conda-linux-gnu-g++'));
  const host = own && !process.env.NVCC_CCBIN ? ['-ccbin', join(dirname(path), own)] : [];
  const identity = [path, version, statSync(path).mtimeMs, SETTINGS.map((name) => process.env[name])];
  return {
    version,
    target: (capability) => targetOption(`nvcc ${version}`, capability, capabilities),
    compile(source, given) {
      const unsafe = given.find((option) => SHELL_CHARACTER.test(option));
      if (unsafe) return refusalOf(unsafe);
      const options = given.some((option) => /^(-ccbin|--compiler-bindir)/.test(option)) ? given : [...host, ...given];
      return cachedBuild(JSON.stringify([identity, options, source]), () => build(path, source, options));
    },
  };
}

/** The first nvcc whose code a driver for this major version of CUDA runs. */
export function findNvcc(driverMajor = Infinity, env: NodeJS.ProcessEnv = process.env): Nvcc | undefined {
  for (const path of nvccPaths(env)) {
    const version = /release (\d+\.\d+)/.exec(run(path, ['--version']).log)?.[1];
    if (version && parseInt(version) <= driverMajor) return openNvcc(path, version);
  }
}
