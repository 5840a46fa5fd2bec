// The Electron entry behind `weir report -o FILE.pdf`: prints FOLDER/report.html to FOLDER/report.pdf.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { messageOf } from '../model/errors.ts';
import { printPdf } from './pdf.ts';
import { denyPermissions } from './permissions.ts';

const folder = process.argv[process.argv.length - 1];

app.setPath('userData', join(folder, 'profile'));
app.disableHardwareAcceleration();
app.dock?.hide();
denyPermissions();
// Electron would otherwise quit as the window closes, before the file is written.
app.on('window-all-closed', () => {});

app
  .whenReady()
  .then(async () => {
    await writeFile(join(folder, 'report.pdf'), await printPdf(await readFile(join(folder, 'report.html'), 'utf8')));
    app.exit(0);
  })
  .catch((error: unknown) => {
    console.error(messageOf(error));
    app.exit(1);
  });
