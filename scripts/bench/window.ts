import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ElectronApplication, Page } from 'playwright-core';
import { messageOf } from '../../app/model/errors.ts';
import { packageRoot } from '../../app/system/paths.ts';
import { hasDisplay } from '../../setup/display.mjs';
import { findElectronFolder, launchOf } from '../../setup/electron.mjs';
import type { Figure } from './suite.ts';

const WHAT = 'window: from launch to the first page of History';
const TARGET = { target: '< 2 s', milliseconds: 2000 };
const TIMEOUT_MILLISECONDS = 30_000;

/** `use` is also given the time of the launch. */
async function withWindow<Value>(
  home: string,
  use: (app: ElectronApplication, page: Page, started: number) => Promise<Value>,
): Promise<Value> {
  if (!existsSync(join(packageRoot, 'dist', 'main.js'))) throw new Error('this copy of Weir has no built window');
  const folder = findElectronFolder();
  if (!folder) throw new Error('Electron is not set up; `npm start` fetches it');
  // Not bundled: the headless bundle has this bench and no Playwright.
  const playwright = await import('playwright-core').catch(() => null);
  if (!playwright) throw new Error('playwright-core is not installed');

  const { executablePath, args } = launchOf(folder);
  const env = { ...process.env, WEIR_HOME: home } as Record<string, string>;
  delete env.ELECTRON_RUN_AS_NODE;
  const screen = hasDisplay() ? undefined : await startVirtualDisplay();
  try {
    const started = performance.now();
    const app = await playwright._electron.launch({
      executablePath,
      args: [...args, packageRoot],
      env: screen ? { ...env, DISPLAY: screen.display } : env,
      timeout: TIMEOUT_MILLISECONDS,
    });
    try {
      const page = await app.firstWindow();
      page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
      return await use(app, page, started);
    } finally {
      await app.close();
    }
  } finally {
    screen?.stop();
  }
}

/** Checked at every frame: a locator's retries back off, which would add up to half a second. */
async function appears(page: Page, selector: string): Promise<void> {
  type Global = { document: { querySelector(selector: string): unknown } };
  await page.waitForFunction(
    (sought) => (globalThis as unknown as Global).document.querySelector(sought) !== null,
    selector,
  );
}

function millisecondsToHistory(home: string): Promise<number> {
  return withWindow(home, async (_, page, started) => {
    await page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'History' }).click();
    await appears(page, 'table[aria-label="Runs"] tbody tr');
    return performance.now() - started;
  });
}

/** Opens an experiment, and gives the seconds from the Run command to the verdict on screen, after each of the edits. */
export function secondsToVerdicts(
  home: string,
  file: string,
  deviceName: string,
  edits: (() => void)[],
): Promise<number[]> {
  return withWindow(home, async (app, page) => {
    const menu = (id: string): Promise<void> =>
      app.evaluate(({ Menu }, item) => void Menu.getApplicationMenu()?.getMenuItemById(item)?.click(), id);
    await app.evaluate(({ dialog }, path) => {
      // Quitting during a run asks first.
      dialog.showMessageBox = () => Promise.resolve({ response: 1, checkboxChecked: false });
      dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [path] });
    }, file);
    await page.getByRole('main').waitFor();
    await menu('open');
    await page.getByLabel('Device').selectOption({ label: deviceName });
    const waits: number[] = [];
    for (const edit of edits) {
      edit();
      // As long as a user takes to look over an edit.
      await page.waitForTimeout(1500);
      await page.evaluate(`document.querySelector('[aria-label="Answer"]')?.setAttribute('data-old', '')`);
      const started = performance.now();
      await menu('run');
      await appears(page, '[aria-label="Answer"]:not([data-old])');
      waits.push((performance.now() - started) / 1000);
    }
    return waits;
  });
}

/** Xvfb itself rather than xvfb-run, whose own start would be timed with the window's. */
function startVirtualDisplay(): Promise<{ display: string; stop: () => void }> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1600x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error('there is no display, and Xvfb does not start'));
    server.once('error', fail).once('exit', fail);
    server.stdout.once('data', (number) =>
      resolve({ display: `:${String(number).trim()}`, stop: () => server.kill() }),
    );
  });
}

/** One start on this data folder, Playwright's own share included. */
export async function windowStartFigures(home: string): Promise<Figure[]> {
  const { target, milliseconds: limit } = TARGET;
  try {
    const milliseconds = await millisecondsToHistory(home);
    return [{ what: WHAT, measured: `${(milliseconds / 1000).toFixed(2)} s`, target, isMet: milliseconds < limit }];
  } catch (error) {
    // A window that opens and then shows nothing has missed its target.
    const timedOut = error instanceof Error && error.name === 'TimeoutError';
    const measured = `not measured: ${messageOf(error).split('\n')[0]}`;
    return [{ what: WHAT, measured, target, isMet: timedOut ? false : undefined }];
  }
}
