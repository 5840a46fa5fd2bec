import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import koffi from 'koffi';
import { MissingLibrary } from '../backend.ts';
import { P, TEXT, TEXTS } from '../foreign.ts';
import { findNvrtc, missingNvrtc } from './locate.ts';
import { newestRelease, OLDEST_RELEASE, refusalOfCard, targetOption } from './releases.ts';

export interface Job {
  name: string;
  source: string;
  headers: Record<string, string>;
  options: string[];
}

export interface Output {
  log: string;
  /** Null where it failed. `image` is what the driver loads. */
  code: { ptx: string; image: Buffer } | null;
}

export interface Nvrtc {
  version: string;
  /** The toolkit's headers, where they are installed beside the library. */
  includeFolder: string | undefined;
  /** The compute capabilities that it knows, such as 90. */
  capabilities: number[];
  /** The option that compiles for one. */
  target(capability: number): string;
  compile(job: Job): Output;
}

export function loadNvrtc(path: string): Nvrtc {
  const library = koffi.load(path);
  // Each function refers to the library, which keeps it loaded.
  const bind = (name: string, ...parameters: string[]): ((...args: unknown[]) => number) =>
    library.func(`nvrtc${name}`, 'int', parameters);
  const create = bind('CreateProgram', P, TEXT, TEXT, 'int', TEXTS, TEXTS);
  const compile = bind('CompileProgram', P, 'int', TEXTS);
  const destroy = bind('DestroyProgram', P);
  const [log, ptx, cubin] = ['ProgramLog', 'PTX', 'CUBIN'].map((what) => {
    const [getSize, get] = [bind(`Get${what}Size`, P, P), bind(`Get${what}`, P, P)];
    return (program: bigint): Buffer => {
      const size = new BigUint64Array(1);
      getSize(program, size);
      const bytes = Buffer.alloc(Number(size[0]));
      if (bytes.length > 0) get(program, bytes);
      return bytes;
    };
  });
  const textOf = (bytes: Buffer): string => bytes.toString().replaceAll('\0', '');

  const [major, minor, count] = [0, 1, 2].map(() => new Int32Array(1));
  bind('Version', P, P)(major, minor);
  bind('GetNumSupportedArchs', P)(count);
  const known = new Int32Array(count[0]);
  bind('GetSupportedArchs', P)(known);
  const [version, capabilities] = [`${major[0]}.${minor[0]}`, [...known]];

  return {
    version,
    capabilities,
    includeFolder: ['../include', '../../include']
      .map((folder) => join(dirname(realpathSync(path)), folder))
      .find((folder) => existsSync(join(folder, 'cuda_fp16.h'))),
    target: (capability) => targetOption(`NVRTC ${version}`, capability, capabilities),
    compile({ name, source, headers, options }) {
      const handle = new BigUint64Array(1);
      const headerNames = Object.keys(headers);
      const status = create(handle, source, name, headerNames.length, Object.values(headers), headerNames);
      if (status !== 0) throw new Error(`nvrtcCreateProgram failed with status ${status}.`);
      const [program] = handle;
      try {
        if (compile(program, options.length, options) !== 0) return { log: textOf(log(program)), code: null };
        const [listing, binary] = [ptx(program), cubin(program)];
        const code = { ptx: textOf(listing), image: binary.length > 0 ? binary : listing };
        return { log: textOf(log(program)), code };
      } finally {
        destroy(handle);
      }
    },
  };
}

/** One that serves all of a driver's cards, or else some. Throws where there is none, and says what to install. */
export function nvrtcFor(driverMajor: number, cards: number[], env: NodeJS.ProcessEnv = process.env): Nvrtc {
  const wanted = newestRelease(driverMajor, cards);
  const path = findNvrtc(wanted, env) ?? findNvrtc(driverMajor, env);
  if (!path || driverMajor < OLDEST_RELEASE.major) throw missingNvrtc(wanted, env);
  const nvrtc = loadNvrtc(path);
  // WEIR_NVRTC may name a library of any release.
  const [name, major] = [`NVRTC ${nvrtc.version} (${path})`, parseInt(nvrtc.version)];
  if (major < OLDEST_RELEASE.major || major > driverMajor) {
    const fault =
      major > driverMajor ? `is newer than the driver, which is for CUDA ${driverMajor}` : 'is too old for Weir';
    throw new MissingLibrary('compiler', `${name} ${fault}. Install release ${wanted} of it instead.`);
  }
  const refusal = cards.length > 0 && refusalOfCard(name, Math.max(...cards), nvrtc.capabilities);
  if (refusal) throw wanted < major ? new MissingLibrary('compiler', refusal) : new Error(refusal);
  return nvrtc;
}
