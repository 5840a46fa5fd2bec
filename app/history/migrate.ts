import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { InputError } from '../model/errors.ts';
import { packageRoot } from '../system/paths.ts';

export const MIGRATIONS_FOLDER: string = join(packageRoot, 'migrations');

/** "Weir" in ASCII. */
const APPLICATION_ID = 0x57656972;

/** Reads the schema version, and refuses a file that this Weir must not write to. */
export function versionOf(sqlite: Sqlite.Database, folder: string, path: string): number {
  const newest = migrationsIn(folder).length;
  const { version, owner, objects } = sqlite
    .prepare(
      `SELECT user_version AS version, application_id AS owner, (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_user_version, pragma_application_id`,
    )
    .get() as Record<string, number>;
  if (owner !== APPLICATION_ID && objects > 0) {
    throw new InputError(`${path} is not a Weir history. Move it away, or set WEIR_HOME to another folder.`);
  }
  if (version > newest) {
    throw new InputError(
      `The history at ${path} is from a newer Weir (schema ${version}; this one knows ${newest}). ` +
        'It has not been changed. Update Weir, or set WEIR_HOME to another folder.',
    );
  }
  return version;
}

const migrationsIn = (folder: string): string[] =>
  readdirSync(folder)
    .filter((name) => /^\d+-.*\.sql$/.test(name))
    .sort();

/** Applies the numbered files that the database lacks, all or none, after backing it up. */
export function migrate(sqlite: Sqlite.Database, folder: string, path: string): void {
  const files = migrationsIn(folder);
  const found = versionOf(sqlite, folder, path);
  if (found === files.length) return;

  // A copy needs no backup.
  if (found > 0 && sqlite.name === path)
    sqlite.prepare('VACUUM INTO ?').run(`${sqlite.name}.v${found}-${Date.now()}-${process.pid}.backup`);
  // With foreign keys on, rebuilding a table would delete every row that refers to it.
  sqlite.pragma('foreign_keys = OFF');
  const upgrade = sqlite.transaction(() => {
    // Another process may have got here first.
    for (const file of files.slice(versionOf(sqlite, folder, path)))
      sqlite.exec(readFileSync(join(folder, file), 'utf8'));
    if (sqlite.prepare('PRAGMA foreign_key_check').get())
      throw new Error('The migration would leave rows without their run.');
    sqlite.pragma(`application_id = ${APPLICATION_ID}`);
    sqlite.pragma(`user_version = ${files.length}`);
  });
  upgrade.immediate();
}
