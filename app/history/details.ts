import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Evidence } from '../model/results/result.ts';
import type { Database } from './database.ts';

const NAMES = ['compiler', 'timeline', 'old', 'explanation'] as const;
const REPLACED: (typeof NAMES)[number][] = ['old', 'explanation'];
type Details = Pick<Evidence, (typeof NAMES)[number]>;

const OF_RESULT = 'FROM details JOIN results ON details.result = key WHERE run = ? AND position = ?';

/** A result is saved after every round, but only the old version's evidence grows. A new explanation replaces the last. */
export function saveDetails(db: Database, run: number, index: number, details: Details): void {
  const stored = db.all<{ name: string }>(`SELECT name ${OF_RESULT}`, run, index).map(({ name }) => name);
  for (const name of NAMES.filter((each) => details[each] && (REPLACED.includes(each) || !stored.includes(each)))) {
    const value = deflateRawSync(JSON.stringify(details[name]));
    db.run(
      'INSERT OR REPLACE INTO details SELECT key, ?, ? FROM results WHERE run = ? AND position = ?',
      name,
      value,
      run,
      index,
    );
  }
}

export function readDetails(db: Database, run: number, index: number): Details {
  const rows = db.all<{ name: string; value: Buffer }>(`SELECT name, value ${OF_RESULT}`, run, index);
  return Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(inflateRawSync(value).toString())]));
}
