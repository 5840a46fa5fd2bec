// Remakes docs/images from real runs on this machine's devices. Build first; it needs a display of 1400x1000.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { findElectronFolder, launchOf } from '../setup/electron.mjs';

const root = join(import.meta.dirname, '..');
const electronFolder = findElectronFolder();
if (!electronFolder) throw new Error('Electron is not set up. Run `npm start` once, which fetches it.');

const home = mkdtempSync(join(tmpdir(), 'weir-screenshots-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
// As the home folder, it shows as ~ in the editor.
const env = { ...process.env, HOME: home, WEIR_HOME: join(home, 'weir') };

/** @type {(workload: string, label: string, settings: string[]) => void} */
function measure(workload, label, settings) {
  console.error(`Measuring "${label}"`);
  const axes = ['type=float', ...settings].flatMap((setting) => ['--set', setting]);
  execFileSync(process.execPath, [join(root, 'dist', 'cli.js'), 'run', workload, '--label', label, ...axes], {
    env,
    stdio: 'pipe',
  });
}

measure('bec', 'Condensate', ['grid=16x16x128', 'duration=100', 'method=fused,separate', 'potential=image3d']);
measure('stream', 'Sizes', ['layout=buffer', 'width=8', 'n=2^14,2^16,2^18,2^20,2^22,2^24,2^26']);
measure('stream', 'Buffer or image?', ['layout=buffer,buffer2d,image2d', 'width=1,4,16', 'store=streaming']);

const { executablePath, args } = launchOf(electronFolder);
const app = await _electron.launch({ executablePath, args: [...args, root], env, colorScheme: null });
const page = await app.firstWindow();
page.setDefaultTimeout(120_000);

/** @type {(name: string) => Promise<void>} */
const click = (name) => page.getByRole('button', { name }).first().click();
/** @type {(name: string) => Promise<void>} */
const choose = (name) => page.getByRole('radio', { name }).click();

/** @type {(name: string, awaited: string) => Promise<void>} */
async function capture(name, awaited) {
  await page.getByText(awaited).first().waitFor();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(500);
  // The pictures are published, so they must not name this machine.
  const mask = [page.getByRole('definition').getByText(hostname(), { exact: true })];
  await page.screenshot({ path: join(root, 'docs', 'images', `${name}.png`), mask, maskColor: 'grey' });
}

try {
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1360, 880));
  await choose('Light theme');
  await capture('start', 'Buffer or image?');
  await click('New run');
  await capture('new-run', 'Vector width');
  await click('Buffer or image?');
  await capture('run', 'Use a buffer');
  await page.getByRole('main').getByRole('button', { name: 'Compare' }).click();
  await choose('Axis values');
  await capture('compare', 'Which is f');
  await choose('Dark theme');
  await click('Condensate');
  const slider = page.getByRole('slider');
  await slider.fill(String(Math.round(0.6 * Number(await slider.getAttribute('max')))));
  await slider.blur();
  await capture('condensate', 'What was computed');
  await click('Sizes');
  await page.getByRole('heading', { name: 'Sizes' }).waitFor();
  await capture('sizes', 'match the reference');
  await page.getByRole('button', { name: 'Open case 12' }).dispatchEvent('click');
  await capture('case', 'Global size');
  await click('Close');
  await click('Editor');
  await click('A tiled matrix product, checked');
  await page.getByRole('tab', { name: 'matmul.cl' }).click();
  await page.getByLabel('Quick').uncheck();
  // First a slow version, so that the picture shows an edit that helped.
  await page.locator('.cm-line', { hasText: 'float sums' }).click();
  await page.keyboard.press('Home');
  await page.keyboard.insertText('volatile ');
  await click('Run Ctrl+Enter');
  await page.getByText('match the reference').waitFor();
  await page.getByRole('textbox', { name: /^Text of/ }).press('Control+z');
  await click('Run Ctrl+Enter');
  await capture('editor', 'Same output');
  await click('File actions');
  await page.getByRole('menuitem', { name: 'Close' }).click();
  await click('A transpose in three stages');
  await page.getByRole('tab', { name: 'Why' }).click();
  await page.getByLabel('Model').selectOption('nvidia');
  await choose('Light theme');
  await click('Why?');
  await capture('why', 'Uncoalesced access');
} finally {
  await app.close();
}
