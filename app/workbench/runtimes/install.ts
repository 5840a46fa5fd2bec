import { join } from 'node:path';
import { PRODUCTS, type Licence, type Product, type RuntimeStatus } from '../../model/devices/runtimes.ts';
import { InputError } from '../../model/errors.ts';
import { beforeExit, temporaryFolder } from '../../system/clean-up.ts';
import { changingRuntimes, registerIfItLoads, requireFreeName, tidyRuntimes } from './changes.ts';
import { Conda, requireCondaClient, type Supervision } from './conda.ts';
import { INTEL_LICENCE_PACKAGE, readIntelLicence, RECIPES } from './products.ts';
import { downloadsPath, prefixPath } from '../devices/registered-runtimes.ts';

export interface InstallOrder {
  product: Product;
  version?: string;
  name?: string;
  env?: Record<string, string>;
  /** The user has seen the licence of this version, and agreed to it. */
  hasConsent?: boolean;
}

function requireInstallable(product: Product, version: string | undefined): void {
  if (process.platform !== 'linux' || (product === 'intel' && process.arch !== 'x64')) {
    const system = product === 'intel' ? 'Linux for x86-64' : 'Linux';
    throw new InputError(`Weir installs ${PRODUCTS[product].title} only on ${system}. Use its maker's installer.`);
  }
  if (version !== undefined && !/^\d[\w.]{0,30}$/.test(version)) {
    throw new InputError(`"${version}" is not a version. Write it as in pocl=7.1.`);
  }
  requireCondaClient();
}

async function resolve(conda: Conda, product: Product, given: string | undefined) {
  const wanted = given ?? (await RECIPES[product].version?.());
  const { package: name, companions = [] } = RECIPES[product];
  const plan = await conda.plan([wanted ? `${name}=${wanted}` : name, ...companions]);
  const version = plan.packages.find((each) => each.name === name)?.version;
  if (!version) throw new InputError(`conda-forge has no ${name} for this system.`);
  return { plan, version, specs: [`${name}==${version}`, ...companions] };
}

/** Also cleans up on Ctrl-C, which exits at once while conda runs and so skips any `finally`. */
async function withCleanUp<T>(cleanUp: () => void, work: () => Promise<T>): Promise<T> {
  const cleanUpNow = beforeExit(cleanUp);
  try {
    return await work();
  } finally {
    cleanUpNow();
  }
}

/** The licence of the release that would be installed. The runtime itself is not downloaded. */
export async function fetchIntelLicence(wanted?: string, supervision: Supervision = {}): Promise<Licence> {
  requireInstallable('intel', wanted);
  const { path: scratch, remove } = temporaryFolder('licence');
  const conda = new Conda(scratch, supervision);
  return withCleanUp(remove, async () => {
    const { version } = await resolve(conda, 'intel', wanted);
    await conda.install(join(scratch, 'licence'), [`${INTEL_LICENCE_PACKAGE}==${version}`]);
    return { version, text: readIntelLicence(join(scratch, 'licence')) };
  });
}

/** Refuses what can be refused without a download, or a question to the user. */
export function checkOrder(home: string, { product, version, name }: InstallOrder): void {
  requireInstallable(product, version);
  if (/[:;]/.test(home)) {
    throw new InputError(`A library path cannot hold ":" or ";", as ${home} does. Set WEIR_HOME to another folder.`);
  }
  const known = name ?? (product === 'pocl' ? undefined : RECIPES[product].name(''));
  if (known !== undefined) requireFreeName(home, known);
}

/** The record is written last, so an installation that fails or is killed registers nothing. */
export async function installRuntime(
  home: string,
  order: InstallOrder,
  supervision: Supervision = {},
): Promise<RuntimeStatus> {
  const { product } = order;
  const { title, needsConsent } = PRODUCTS[product];
  checkOrder(home, order);
  if (needsConsent && !order.hasConsent) throw new InputError(`${title} is installed only if you accept its licence.`);

  return changingRuntimes(home, async () => {
    const conda = new Conda(downloadsPath(home), supervision);
    return withCleanUp(
      () => tidyRuntimes(home),
      async () => {
        const { plan, version, specs } = await resolve(conda, product, order.version);
        const name = order.name ?? RECIPES[product].name(version);
        requireFreeName(home, name);
        const prefix = prefixPath(home, name);
        await conda.install(prefix, specs, plan);

        supervision.onProgress?.({ text: 'Loading it', fraction: 1 });
        const library = RECIPES[product].library(prefix);
        if (!library) throw new InputError(`conda-forge's ${specs[0]} holds no library that Weir knows.`);
        // Without this, the runtime would be linked to the older C++ library that Node loads.
        const LD_LIBRARY_PATH = [order.env?.LD_LIBRARY_PATH, join(prefix, 'lib')].filter(Boolean).join(':');
        const env = { ...order.env, LD_LIBRARY_PATH };
        return registerIfItLoads(home, { name, library, env, installed: { product, version } });
      },
    );
  });
}
