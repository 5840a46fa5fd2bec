import * as z from 'zod';
import {
  draftSchema,
  pathSchema,
  type Example,
  type OpenedFile,
  type RecentFile,
  type Unencodable,
} from '../../experiments/editor.ts';
import { nothing, shortText, takes } from '../takes.ts';

export const FILE_CALLS = {
  recentFiles: takes(nothing).gives<RecentFile[]>(),
  examples: takes(nothing).gives<Example[]>(),
  /** These three give a path to open, or null where the user dismissed the dialog. */
  chooseExperiment: takes(nothing).gives<string | null>(),
  createExperiment: takes(nothing).gives<string | null>(),
  copyExample: takes(shortText).gives<string>(),
  openExperiment: takes(pathSchema).gives<OpenedFile>(),
  readFile: takes(pathSchema).gives<OpenedFile>(),
  /** Writes only if the file still holds `base`. Gives what it holds afterwards, and what prevented the write. */
  saveFile: takes(draftSchema.extend({ path: pathSchema, asUtf8: z.boolean().optional() })).gives<{
    onDisk: string | null;
    unencodable?: Unencodable;
  }>(),
  keepDraft: takes(z.object({ path: pathSchema, draft: draftSchema.nullable() })),
  showFile: takes(pathSchema),
};
