import { InputError } from '../errors.ts';
import { DEFAULT_API, type Device, type RuntimeProblem } from './device.ts';

/** What Weir can install from conda-forge. A compiler gives no device of its own, but serves those of its API. */
export const PRODUCTS = {
  pocl: {
    api: DEFAULT_API,
    title: 'PoCL',
    description: 'An open-source OpenCL runtime for the CPU.',
    needsConsent: false,
    isCompiler: false,
  },
  intel: {
    api: DEFAULT_API,
    title: "Intel's CPU runtime",
    description: 'Vectorises across work-items, on AMD processors too. Proprietary: you are shown its licence first.',
    needsConsent: true,
    isCompiler: false,
  },
  nvrtc: {
    api: 'cuda',
    title: 'NVRTC',
    description: "NVIDIA's compiler library, which CUDA devices need. It comes under the CUDA Toolkit's licence.",
    needsConsent: false,
    isCompiler: true,
  },
  nvcc: {
    api: 'cuda',
    title: 'nvcc',
    description:
      "NVIDIA's compiler for CUDA files with host code or system headers, and NVRTC: 2.2 GB, under the CUDA Toolkit's licence.",
    needsConsent: false,
    isCompiler: true,
  },
};
export type Product = keyof typeof PRODUCTS;
export const PRODUCT_IDS = Object.keys(PRODUCTS) as Product[];

/** A runtime of the system's or the user's, with what came of loading it. */
export interface RuntimeStatus {
  /** The user's name for it; for one of the system's, its library. */
  id: string;
  api: Device['api'];
  source: 'system' | 'conda-forge' | 'library';
  /** What Weir installed. */
  product?: Product;
  library: string | null;
  env: Record<string, string>;
  version: string | null;
  devices: Pick<Device, 'id' | 'name'>[];
  /** Why it gave no device. */
  problem: string | null;
  lacks?: RuntimeProblem['lacks'];
}

export interface Licence {
  /** The release that it covers, and so the one to install. */
  version: string;
  text: string;
}

export interface InstallProgress {
  text: string;
  /** Of the whole installation, from 0 to 1. */
  fraction: number;
}

/** Something wrong with this machine's set-up. A note is worth knowing, but keeps no device from Weir. */
export interface Diagnosis {
  id: string;
  severity: 'problem' | 'note';
  message: string;
  fix: string;
  /** What carries out the fix, for a POSIX shell. */
  commands: string[];
}

/** Settings written as `NAME=VALUE`. */
export function parseEnvironment(settings: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    settings.map((setting) => {
      const [, name, value] = /^\s*([A-Za-z_]\w*)=([^\0]*)$/.exec(setting) ?? [];
      if (!name) throw new InputError(`Write a setting as NAME=VALUE; not "${setting.slice(0, 80)}".`);
      return [name, value];
    }),
  );
}
