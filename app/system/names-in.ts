import { readdirSync } from 'node:fs';

/** Sorted. A folder that is missing or unreadable has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
