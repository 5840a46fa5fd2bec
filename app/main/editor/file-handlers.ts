import { shell, type BrowserWindow } from 'electron';
import type { Handlers } from '../../model/bridge.ts';
import { EXPERIMENT_EXTENSIONS, SOURCE_EXTENSIONS, type OpenedFile } from '../../model/editor.ts';
import { InputError } from '../../model/errors.ts';
import { chooseFile, saveAs } from '../file-dialogs.ts';
import { onDrop } from '../gateway.ts';
import { allow, recentFiles, requireAllowed } from './access.ts';
import { keepDraft, readDraft } from './drafts.ts';
import { copyExample, listExamples } from './examples.ts';
import { writeTemplate } from './template.ts';
import { readEditable, writeEditable } from './text-file.ts';

const FILTERS = [{ name: 'Kernels and experiments', extensions: [...SOURCE_EXTENSIONS, ...EXPERIMENT_EXTENSIONS] }];

function readFile(path: string): OpenedFile {
  return { path: requireAllowed(path), text: readEditable(path), draft: readDraft(path) };
}

export function editorFileHandlers(window: BrowserWindow) {
  onDrop(window, allow);
  return {
    recentFiles,
    examples: listExamples,
    copyExample: (id) => allow(copyExample(id)),
    async chooseExperiment() {
      const path = await chooseFile(window, 'Open a kernel or an experiment', FILTERS);
      return path ? allow(path) : null;
    },
    async createExperiment() {
      let created: string | null = null;
      await saveAs(window, { name: 'experiment', extension: 'yaml', kind: 'Experiment file' }, (path) => {
        writeTemplate(path);
        created = allow(path);
      });
      return created;
    },
    openExperiment(path) {
      const file = readFile(path);
      if (file.text === null && !file.draft) throw new InputError(`Cannot open ${path}: there is no such file.`);
      return file;
    },
    readFile,
    saveFile({ path, text, base }) {
      const onDisk = readEditable(requireAllowed(path));
      if (onDisk !== base) return onDisk;
      writeEditable(path, text);
      return text;
    },
    keepDraft: ({ path, draft }) => keepDraft(requireAllowed(path), draft),
    showFile: (path) => shell.showItemInFolder(requireAllowed(path)),
  } satisfies Partial<Handlers>;
}
