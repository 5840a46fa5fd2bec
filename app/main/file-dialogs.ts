import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, join } from 'node:path';
import { dialog, shell, type BrowserWindow, type FileFilter } from 'electron';
import { InputError } from '../model/errors.ts';
import type { SavedFile } from '../model/ipc/calls.ts';
import { readSettings, updateSettings } from './settings.ts';

let lastSaved: string | undefined;

const lastFolder = (): string => readSettings().folder ?? homedir();

/** Asks where to save, and writes there. The window never names a path to write to. */
export async function saveAs(
  window: BrowserWindow,
  file: { name: string; extension: string; kind: string },
  write: (path: string) => void | Promise<void>,
): Promise<SavedFile> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(lastFolder(), `${file.name}.${file.extension}`),
    filters: [{ name: file.kind, extensions: [file.extension] }],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  const path = extname(filePath).toLowerCase() === `.${file.extension}` ? filePath : `${filePath}.${file.extension}`;
  // The dialog asked about replacing only the name that was typed.
  if (path !== filePath && existsSync(path)) {
    throw new InputError(`${basename(path)} already exists. Choose it by its full name to replace it.`);
  }
  await write(path);
  lastSaved = path;
  updateSettings({ folder: dirname(path) });
  return basename(path);
}

export async function chooseFile(
  window: BrowserWindow,
  title: string,
  filters?: FileFilter[],
): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    filters,
    defaultPath: lastFolder(),
    properties: ['openFile'],
  });
  return filePaths[0];
}

export function showLastSaved(): void {
  if (lastSaved) shell.showItemInFolder(lastSaved);
}
