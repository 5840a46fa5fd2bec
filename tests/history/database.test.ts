import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { beforeAll, expect, test, vi } from 'vitest';
import { Database } from '../../app/history/database.ts';
import { checkout, smallRun, startWeir, tempHome, weir } from '../support/cli.ts';

const original = tempHome();
let saved;
beforeAll(async () => {
  saved = (await weir([...smallRun(), '--json'], { home: original })).json;
});

function copyOfHome() {
  const home = tempHome();
  cpSync(original, home, { recursive: true });
  return { home, path: join(home, 'history.sqlite') };
}

function pragma(path, statement) {
  const sqlite = new Sqlite(path);
  const value = sqlite.pragma(statement, { simple: true });
  sqlite.close();
  return value;
}

function migrationsWith(sql) {
  const folder = tempHome();
  cpSync(join(checkout, 'migrations'), folder, { recursive: true });
  writeFileSync(join(folder, '999-next.sql'), sql);
  return folder;
}

test('a migration keeps the data and leaves a backup of the old version', async () => {
  const { home, path } = copyOfHome();
  expect(pragma(path, 'journal_mode')).toBe('wal');
  const version = pragma(path, 'user_version');
  const db = new Database(path, migrationsWith("ALTER TABLE runs ADD COLUMN colour TEXT DEFAULT 'blue';"));
  expect(db.all('SELECT id, colour FROM runs')).toEqual([{ id: saved.id, colour: 'blue' }]);
  db.close();

  const [backup] = readdirSync(home).filter((name) => name.endsWith('.backup'));
  expect([pragma(join(home, backup), 'user_version'), pragma(path, 'user_version')]).toEqual([version, version + 1]);
  const restored = tempHome();
  cpSync(join(home, backup), join(restored, 'history.sqlite'));
  expect((await weir(['show', 'latest', '--json'], { home: restored })).json).toEqual(saved);
});

test('asks macOS to flush the drive, also during a migration', () => {
  const probe = migrationsWith('CREATE TABLE probe AS SELECT fullfsync FROM pragma_fullfsync;');
  const db = new Database(join(tempHome(), 'history.sqlite'), probe);
  expect([db.get('SELECT * FROM probe'), db.get('PRAGMA fullfsync')]).toEqual([{ fullfsync: 1 }, { fullfsync: 1 }]);
  db.close();
});

test('a migration that fails changes nothing', async () => {
  const { home, path } = copyOfHome();
  expect(() => new Database(path, migrationsWith('DELETE FROM results; SELECT nonsense FROM runs;'))).toThrow(
    /nonsense/,
  );
  expect((await weir(['show', 'latest', '--json'], { home })).json).toEqual(saved);
});

test.each([
  ['newer', (path) => pragma(path, 'user_version = 99'), /from a newer Weir \(schema 99/],
  ['foreign', (path) => pragma(path, 'application_id = 7'), /is not a Weir history/],
  [
    'overwritten',
    (path) => writeFileSync(path, 'not a database, but it may matter to someone'.repeat(50)),
    /is damaged/,
  ],
  ['truncated', (path) => truncateSync(path, 20_000), /is damaged/],
  ['scribbled on', (path) => writeFileSync(path, readFileSync(path).fill(7, 8192)), /is damaged/],
])('a database that is %s is refused and left as it is', async (_, spoil, message) => {
  const { home, path } = copyOfHome();
  spoil(path);
  const before = readFileSync(path);
  for (const args of [['history'], smallRun()]) {
    const { status, stderr } = await weir(args, { home });
    expect(stderr).toMatch(message);
    expect(stderr).toContain(path);
    expect(status).toBe(2);
  }
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('several first starts at once agree on one database', async () => {
  const home = tempHome();
  const outcomes = await Promise.all([1, 2, 3, 4].map(() => weir(['history', '--json'], { home })));
  expect(outcomes.map(({ stdout, stderr }) => stdout + stderr)).toEqual(Array(4).fill('[]\n'));
});

test.skipIf(process.platform !== 'linux')(
  'when no more can be written, the run ends and nothing saved is lost',
  async () => {
    const { home } = copyOfHome();
    const sizes = Array.from({ length: 100 }, (_, at) => 4096 + at);
    const running = startWeir(smallRun({ n: sizes }), { home });
    await vi.waitFor(() => expect(running.output.stderr).toContain('n=4097'), { timeout: 60_000 });
    // A limit on file size fails writes as a full disk does.
    execFileSync('prlimit', ['--pid', String(running.child.pid), '--fsize=1000']);
    const { status, stderr } = await running.done;
    expect(stderr).toMatch(/ended early.*disk/);
    expect(status).toBe(1);
    const { json } = await weir(['show', 'latest', '--json'], { home });
    expect([json.state, json.results[0].status]).toEqual(['interrupted', 'ok']);
    expect((await weir(['show', saved.id, '--json'], { home })).json).toEqual(saved);
  },
);
