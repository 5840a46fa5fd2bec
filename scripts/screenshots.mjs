// Remakes docs/images from real runs on this machine's devices. Build first; it needs a display of 1400x1000.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { findElectronFolder, launchOf } from '../setup/electron.mjs';
import { edited, KERNEL_FILE, tutorialBlocks } from './docs/tutorial.mjs';

const root = join(import.meta.dirname, '..');
const electronFolder = findElectronFolder();
if (!electronFolder) throw new Error('Electron is not set up. Run `npm start` once, which fetches it.');

const home = mkdtempSync(join(tmpdir(), 'weir-screenshots-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
// As the home folder, it shows as ~ in the editor.
const env = { ...process.env, HOME: home, WEIR_HOME: join(home, 'weir') };

/** @type {(...args: string[]) => void} */
function weir(...args) {
  console.error(`weir ${args.join(' ')}`);
  execFileSync(process.execPath, [join(root, 'dist', 'cli.js'), ...args], { cwd: home, env, stdio: 'pipe' });
}

/** @type {(workload: string, label: string, settings: string[]) => void} */
function measure(workload, label, settings) {
  weir('run', workload, '--label', label, ...['type=float', ...settings].flatMap((setting) => ['--set', setting]));
}

measure('bec', 'Condensate', ['grid=16x16x128', 'duration=100', 'method=fused,separate', 'potential=image3d']);
measure('stream', 'Buffer or image?', ['layout=buffer,buffer2d,image2d', 'width=1,4,16', 'store=streaming']);

/** @type {(language: string) => string[]} */
const blocksIn = (language) => tutorialBlocks().flatMap(({ lang, text }) => (lang === language ? [text] : []));
const kernel = `${blocksIn('c')[0]}\n`;
writeFileSync(join(home, KERNEL_FILE), kernel);
weir('init', KERNEL_FILE, '--arg', 'n=2560', '--arg', 't=0.25', '--expect', 'out=0.75 * image[i] + 0.25');

const { executablePath, args } = launchOf(electronFolder);
const app = await _electron.launch({ executablePath, args: [...args, root], env, colorScheme: null });
const page = await app.firstWindow();
page.setDefaultTimeout(120_000);

/** @type {(name: string) => Promise<void>} */
const click = (name) => page.getByRole('button', { name }).first().click();
/** @type {(name: string) => Promise<void>} */
const choose = (name) => page.getByRole('radio', { name }).click();

/** @type {(height: number) => Promise<void>} */
const resize = (height) =>
  app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setContentSize(1360, to), height);

/** @type {(name: string, awaited: string, shown?: typeof page) => Promise<void>} */
async function capture(name, awaited, shown = page) {
  await shown.getByText(awaited).first().waitFor();
  await shown.mouse.move(0, 0);
  await shown.waitForTimeout(500);
  // The pictures are published, so they must not name this machine.
  const mask = [shown.getByRole('definition').getByText(hostname(), { exact: true })];
  await shown.screenshot({ path: join(root, 'docs', 'images', `${name}.png`), mask, maskColor: 'grey' });
}

async function workloadPictures() {
  await click('Condensate');
  const slider = page.getByRole('slider');
  await slider.fill(String(Math.round(0.6 * Number(await slider.getAttribute('max')))));
  await slider.blur();
  await capture('condensate', 'What was computed');
  await click('Buffer or image?');
  await capture('run', 'Use a buffer');
}

async function tutorialPictures() {
  await app.evaluate(
    ({ dialog }, path) => {
      dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [path] });
    },
    join(home, 'fade.yaml'),
  );
  await resize(820);
  await click('Editor');
  await click('Open…');
  await page.getByRole('tab', { name: KERNEL_FILE }).click();
  await page.getByLabel('Quick').uncheck();
  await click('Run Ctrl+Enter');
  await page.getByText('matches the expected values').first().waitFor();
  await page.getByRole('tab', { name: 'Why' }).click();
  await page.getByLabel('Model').selectOption('nvidia');
  await click('Why?');
  await capture('why', 'Uncoalesced access');

  await resize(640);
  // The editor reloads a file that has changed on disk before it runs.
  writeFileSync(join(home, KERNEL_FILE), blocksIn('diff').reduce(edited, kernel));
  await click('Run Ctrl+Enter');
  await capture('edit', 'Same output');
  weir('report', 'latest', '-o', 'fade.html');

  await page.getByRole('tab', { name: 'fade.yaml' }).click();
  await page.getByRole('textbox', { name: /^Text of/ }).press('Control+End');
  await page.keyboard.insertText('\ndefines: { L: [auto, 16x1, 16x4, 64x4, 256x1] }\nlocal: L\n');
  await click('Save');
  await click('Tune…');
  await click('Start tuning');
  await capture('tune', 'The winner is');

  const [report] = await Promise.all([
    app.waitForEvent('window'),
    app.evaluate(
      ({ BrowserWindow }, path) =>
        new BrowserWindow({
          width: 900,
          height: 390,
          useContentSize: true,
          webPreferences: { partition: 'report' },
        }).loadFile(path),
      join(home, 'fade.html'),
    ),
  ]);
  await capture('fade-report', 'Same output', report);
}

try {
  await resize(880);
  await choose('Light theme');
  await workloadPictures();
  await tutorialPictures();
} finally {
  await app.close();
}
