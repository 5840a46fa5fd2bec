import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import * as z from 'zod';
import { messageOf, unlessThrown } from '../model/errors.ts';
import { themeSchema } from '../model/ipc/calls.ts';
import { writeFileAtomically } from '../system/atomic-write.ts';

const settingsSchema = z
  .object({
    theme: themeSchema,
    bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
    maximized: z.boolean(),
    /** Where the last file was saved. */
    folder: z.string(),
    /** What the editor has opened, newest first, each with the files that had tabs beside it. */
    recent: z.array(z.object({ path: z.string(), files: z.array(z.string()) })),
  })
  .partial();
export type Settings = z.infer<typeof settingsSchema>;

const settingsPath = (): string => join(app.getPath('userData'), 'settings.json');

/** Settings are a convenience: a missing or damaged file means the defaults. */
export function readSettings(): Settings {
  return unlessThrown(() => settingsSchema.parse(JSON.parse(readFileSync(settingsPath(), 'utf8'))), {});
}

export function updateSettings(changes: Settings): void {
  try {
    writeFileAtomically(settingsPath(), JSON.stringify({ ...readSettings(), ...changes }, null, 2));
  } catch (error) {
    console.error(messageOf(error));
  }
}
