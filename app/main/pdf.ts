import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BrowserWindow } from 'electron';
import { temporaryFolder } from '../system/clean-up.ts';

/** Prints a self-contained page to A4, in a hidden window that runs no script. */
export async function printPdf(html: string): Promise<Uint8Array> {
  // A data URL would be simpler, but Chromium refuses those over 2 MB.
  const { path: folder, remove } = temporaryFolder('report');
  const window = new BrowserWindow({
    show: false,
    // A session of its own keeps the page clear of the app's request rules and storage.
    // Without a display, Electron crashes on any window that is not offscreen.
    webPreferences: { sandbox: true, javascript: false, offscreen: true, partition: 'report' },
  });
  try {
    const page = join(folder, 'report.html');
    await writeFile(page, html);
    await window.loadFile(page);
    return await window.webContents.printToPDF({
      pageSize: 'A4',
      printBackground: true,
      generateDocumentOutline: true,
      generateTaggedPDF: true,
    });
  } finally {
    window.destroy();
    remove();
  }
}
