// Which major release of CUDA's compilers suits a driver and its cards.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Unsupported } from '../../model/errors.ts';

export interface Release {
  major: number;
  /** The first driver that loads its code. */
  driver: number;
  /** The least compute capability that it compiles for, such as 75. */
  capability: number;
}

/** The newest is first. The prelude is C++20, which came with release 12. */
const RELEASES: Release[] = [
  { major: 13, driver: 580, capability: 75 },
  { major: 12, driver: 525, capability: 50 },
];
export const OLDEST_RELEASE = RELEASES[RELEASES.length - 1];

/** The newest release that a driver for this major version of CUDA loads, and that serves all of these cards. */
export function newestRelease(driverMajor: number, capabilities: number[]): number {
  const oldest = Math.min(...capabilities.filter((each) => each >= OLDEST_RELEASE.capability));
  const tooNew = RELEASES.filter(({ capability }) => capability > oldest);
  return Math.min(driverMajor, ...tooNew.map(({ major }) => major - 1));
}

/** Where the cards are not known, as on a cluster's login node, it is the oldest, which every driver loads. */
export async function releaseToInstall(env: NodeJS.ProcessEnv = process.env): Promise<number> {
  const query = ['--query-gpu=driver_version,compute_cap', '--format=csv,noheader'];
  const { stdout } = await promisify(execFile)('nvidia-smi', query, { env, timeout: 30_000 }).catch(() => ({
    stdout: '',
  }));
  const cards = [...stdout.matchAll(/^(\d+)[\d.]*, *(\d+)\.(\d)/gm)].map(([, driver, major, minor]) => ({
    driver: Number(driver),
    capability: Number(major + minor),
  }));
  const loaded = RELEASES.find(({ driver }) => cards.length > 0 && driver <= cards[0].driver) ?? OLDEST_RELEASE;
  return newestRelease(
    loaded.major,
    cards.map(({ capability }) => capability),
  );
}

/** Why a compiler that knows these capabilities cannot serve a card, and what would. Undefined where it can. */
export function refusalOfCard(compiler: string, capability: number, known: number[]): string | undefined {
  const least = Math.min(...known);
  if (capability >= least) return undefined;
  const able = RELEASES.find((release) => release.capability <= capability);
  const remedy = able
    ? `Install release ${able.major} of it instead.`
    : 'No release that Weir takes can, so use OpenCL.';
  return `${compiler} cannot compile for a card below sm_${least}, and this one is sm_${capability}. ${remedy}`;
}

/** For a card that is newer than the compiler, the driver finishes the PTX of the nearest older one. */
export function targetOption(compiler: string, capability: number, known: number[]): string {
  const refusal = refusalOfCard(compiler, capability, known);
  if (refusal) throw new Unsupported(refusal);
  const nearest = Math.max(...known.filter((each) => each <= capability));
  return nearest === capability ? `-arch=sm_${capability}` : `-arch=compute_${nearest}`;
}
