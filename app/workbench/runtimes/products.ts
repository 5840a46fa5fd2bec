import { join } from 'node:path';
import { POCL_LINKER } from '../../../setup/conda.mjs';
import { nvccPaths } from '../../backends/cuda/locate.ts';
import { releaseToInstall } from '../../backends/cuda/releases.ts';
import { libraryNamedBy, vendorFiles } from '../../backends/opencl/locate.ts';
import type { Product } from '../../model/devices/runtimes.ts';
import { InputError } from '../../model/errors.ts';
import { namesIn } from '../../system/names-in.ts';
import { readTextFile } from '../../system/read-text.ts';

interface Recipe {
  package: string;
  companions?: string[];
  /** The version to install where the user names none. */
  version?(): Promise<number>;
  name(version: string): string;
  library(prefix: string): string | undefined;
}

function vendorLibrary(prefix: string): string | undefined {
  const [file] = vendorFiles(join(prefix, 'etc', 'OpenCL', 'vendors'));
  return file && libraryNamedBy(readTextFile(file));
}

export const RECIPES: Record<Product, Recipe> = {
  pocl: {
    package: 'pocl-cpu',
    companions: [POCL_LINKER],
    name: (version) => `pocl-${version}`,
    library: vendorLibrary,
  },
  intel: { package: 'intel-opencl-rt', name: () => 'intel-cpu', library: vendorLibrary },
  nvrtc: {
    package: 'cuda-nvrtc',
    version: releaseToInstall,
    name: () => 'nvrtc',
    library(prefix) {
      const file = namesIn(join(prefix, 'lib')).find((name) => /^libnvrtc\.so\.\d+$/.test(name));
      return file && join(prefix, 'lib', file);
    },
  },
  nvcc: {
    package: 'cuda-nvcc',
    // Programs often include these libraries' headers, and conda-forge has no package with the headers alone.
    companions: ['cuda-nvrtc', 'cuda-profiler-api', 'libcublas-dev', 'libcurand-dev'],
    version: releaseToInstall,
    name: () => 'nvcc',
    library: (prefix) => nvccPaths({ WEIR_NVCC: prefix }).at(0),
  },
};

/** This package holds the licence and no program, so fetching it needs no consent. */
export const INTEL_LICENCE_PACKAGE = 'intel-cmplr-lic-rt';

export function readIntelLicence(prefix: string): string {
  const folder = join(prefix, 'licensing', 'compiler');
  const file = namesIn(folder).find((name) => /eula|licen[cs]e/i.test(name));
  if (!file) throw new InputError(`${INTEL_LICENCE_PACKAGE} holds no licence to show, so nothing was installed.`);
  return readTextFile(join(folder, file)).replaceAll('\r\n', '\n').trim();
}
