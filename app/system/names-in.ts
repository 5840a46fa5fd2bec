import { readdirSync } from 'node:fs';
import { unlessThrown } from '../model/errors.ts';

/** Sorted. A folder that is missing or unreadable has none. */
export function namesIn(folder: string): string[] {
  return unlessThrown(() => readdirSync(folder).sort(), []);
}
