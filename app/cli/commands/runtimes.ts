import { existsSync } from 'node:fs';
import { Argument, Option, type Command } from 'commander';
import { apiName } from '../../model/devices/device.ts';
import { parseEnvironment, PRODUCT_IDS, PRODUCTS, type RuntimeStatus } from '../../model/devices/runtimes.ts';
import { InputError, unknownName } from '../../model/errors.ts';
import { weirHome } from '../../system/paths.ts';
import { takeInventory } from '../../workbench/devices/inventory.ts';
import { addLibrary, removeRuntime } from '../../workbench/runtimes/changes.ts';
import { checkOrder, fetchIntelLicence, installRuntime } from '../../workbench/runtimes/install.ts';
import { runtimeStatuses } from '../../workbench/runtimes/status.ts';
import { agreeToIntelLicence, withInstallProgress } from '../follow-install.ts';
import { collect } from '../options.ts';
import { print, printJson, printRows, tell } from '../output.ts';

interface AddOptions {
  name?: string;
  env?: string[];
  acceptLicence?: boolean;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  weir runtimes add pocl
  weir runtimes add intel
  weir runtimes add /opt/rocm/lib/libamdocl64.so --name rocm --env LD_LIBRARY_PATH=/opt/rocm/lib
  weir run bec-local --device cpu      one run on every runtime of the CPU`;

async function list({ json }: { json?: boolean }): Promise<void> {
  const statuses = runtimeStatuses(weirHome(), await takeInventory());
  if (json) return printJson(statuses);
  const rows = statuses.map(({ id, api, source, product, version, devices, problem }) => {
    const given = devices.map((device) => device.id).join(', ');
    return [
      id,
      source,
      version ?? '',
      problem
        ? 'none'
        : given || (product && PRODUCTS[product].isCompiler ? `${apiName(api)}'s compiler` : 'listed already'),
    ];
  });
  if (rows.length > 0) printRows(['Runtime', 'From', 'Version', 'Devices'], rows);
  else print('There is no runtime. "weir runtimes add pocl" installs one for the CPU.');
  for (const { id, problem } of statuses) if (problem) print(`${id}: ${problem}`, 'bad');
  if (statuses.some(({ problem }) => problem)) tell('"weir doctor" says how to mend this.');
}

async function add(what: string, options: AddOptions): Promise<RuntimeStatus> {
  const [home, name, env] = [weirHome(), options.name, parseEnvironment(options.env ?? [])];
  const [word, version] = what.toLowerCase().split(/=+/) as [string, string?];
  const product = PRODUCT_IDS.find((id) => id === word);
  if (!product) {
    if (/[/\\]|\.(so|icd|dll|dylib)\b/.test(what) || existsSync(what))
      return addLibrary(home, { path: what, name, env });
    throw new InputError(`${unknownName('runtime', word, PRODUCT_IDS).message} Or give the path of a library.`);
  }
  const order = { product, version, name, env };
  checkOrder(home, order);
  const consent = PRODUCTS[product].needsConsent && {
    version: await agreeToIntelLicence(version, options.acceptLicence ?? false),
    hasConsent: true,
  };
  if (PRODUCTS[product].isCompiler) tell(PRODUCTS[product].description);
  return withInstallProgress((onProgress) => installRuntime(home, { ...order, ...consent }, { onProgress }));
}

export function addRuntimesCommand(program: Command): void {
  const runtimes = program
    .command('runtimes')
    .description('list, install, register and remove OpenCL runtimes')
    .addHelpText('after', EXAMPLES);
  runtimes
    .command('list', { isDefault: true })
    .description("the system's runtimes and yours, with their devices or why they failed")
    .option('--json', 'print JSON')
    .action(list);
  runtimes
    .command('add')
    .description("install a runtime from conda-forge into the data folder, or register a vendor's library")
    .argument(
      '<runtime|path>',
      'pocl, intel, nvrtc or nvcc, perhaps with a version as in pocl=7.1; a library or an .icd file',
    )
    .option('--name <name>', 'what --device and tables call it')
    .option('--env <name=value>', 'a setting for its processes alone; repeatable', collect)
    .option('--accept-licence', 'agree to Intel\'s licence without being asked; "weir runtimes licence intel" shows it')
    .addOption(new Option('--accept-license').hideHelp().implies({ acceptLicence: true }))
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (what: string, options: AddOptions) => {
      const status = await add(what, options);
      if (options.json) return printJson(status);
      const devices = status.devices.map(({ name, id }) => `${name} (${id})`).join(', ');
      print(devices ? `Added ${status.id}: ${devices}. Choose it with --device ${status.id}` : `Added ${status.id}.`);
    });
  runtimes
    .command('remove')
    .description('forget a runtime, and delete its files if Weir installed them; its results stay')
    .argument('<name>')
    .option('--json', 'print JSON')
    .action(async (name: string, { json }: { json?: boolean }) => {
      const removed = await removeRuntime(weirHome(), name);
      if (json) printJson(removed);
      else print(`Removed ${removed.id}${removed.deletedFiles ? ' and its files.' : '. Its library is untouched.'}`);
    });
  runtimes
    .command('licence')
    .alias('license')
    .description("print the licence of Intel's runtime, without installing it")
    .addArgument(new Argument('<runtime>').choices(['intel']))
    .action(async () => print((await fetchIntelLicence()).text));
}
