// npm test [-- --slow] [--only-gpu-may-skip] [PATH or option for vitest]...
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { withDisplay } from '../setup/display.mjs';
import { ensureElectron } from '../setup/electron.mjs';
import { main } from '../setup/messages.mjs';
import { ensureOpenCl } from '../setup/opencl.mjs';
import { root } from '../setup/places.mjs';
import { prepare, userFolder } from '../setup/prepare.mjs';
import { attempt } from '../setup/processes.mjs';
import { tryCapturedPrograms } from './checks/captured-programs.mjs';
import { tally } from './checks/tally.mjs';
import { runStaticChecks, toolScript } from './checks/tools.mjs';

const OWN_FLAGS = ['--slow', '--only-gpu-may-skip'];

/** @param {string} arg */
const fromUserFolder = (arg) => (existsSync(resolve(userFolder(), arg)) ? resolve(userFolder(), arg) : arg);

/** @param {string} path */
function takeReport(path) {
  if (!existsSync(path)) return [];
  /** @type {unknown} */
  const report = JSON.parse(readFileSync(path, 'utf8'));
  rmSync(path);
  return /** @type {{ testResults: import('./checks/tally.mjs').FileReport[] }} */ (report).testResults;
}

await main(async () => {
  const args = process.argv.slice(2);
  const selection = args.filter((arg) => !OWN_FLAGS.includes(arg)).map(fromUserFolder);
  const slow = args.some((arg) => arg === '--slow' || arg.includes('.slow.'));
  const reportPath = join(root, 'test-output', `report-${process.pid}.json`);
  mkdirSync(dirname(reportPath), { recursive: true });

  const { node, env } = await prepare(['headless', 'window']);
  const testEnv = {
    ...(await ensureOpenCl(node, env)),
    ELECTRON_RUN_AS_NODE: undefined,
    WEIR_SLOW_TESTS: slow ? '1' : '',
  };
  await ensureElectron(node);
  if (slow && selection.length === 0) await tryCapturedPrograms();
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportPath}`];
  const [program, ...words] = await withDisplay([node, toolScript('vitest'), 'run', ...selection, ...reporters]);

  const otherFailures = selection.length === 0 ? await runStaticChecks(node, env) : [];
  const { status } = await attempt(program, words, { cwd: root, env: testEnv, stdio: ['ignore', 1, 2] });
  const files = takeReport(reportPath);
  if (status !== 0 && files.every((file) => file.status !== 'failed')) otherFailures.push('vitest, outside any test');

  const { lines, ok } = tally(files, { otherFailures, onlyGpuMaySkip: args.includes('--only-gpu-may-skip') });
  console.log(lines.join('\n'));
  return ok ? 0 : 1;
});
