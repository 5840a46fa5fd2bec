import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { suggestComparison } from '../../app/history/comparable.ts';
import { Database } from '../../app/history/database.ts';
import { deleteRuns, pinBaseline } from '../../app/history/edit.ts';
import { findRun } from '../../app/history/find.ts';
import { importRuns } from '../../app/history/import.ts';
import { device, makeRun } from '../analysis/runs.ts';
import { tempHome } from '../support/cli.ts';

const all = (status) => ({ outcome: () => ({ status }) });
const on = (...ids) => ({ devices: ids.map((id) => device(id)) });
const from = (file, more) => ({ request: { sweeps: [{ workload: 'blur', file, axes: {} }] }, ...more });
const elsewhere = { host: { ...makeRun().host, name: 'other' } };
const otherSize = { axes: { n: [5] } };

test.each([
  ['the last of several', [{}, {}, {}], 'run 1 2'],
  ['past another size', [{}, otherSize, {}], 'run 0 2'],
  ['past an empty run, also a newest', [{}, all('cancelled'), {}, all('cancelled')], 'run 0 2'],
  ['a run that turned wrong against one that was timed', [{}, all('wrong'), all('wrong')], 'run 0 2'],
  ['past a deleted run and a tuning', [{}, { isDeleted: true }, { races: [] }, {}, { races: [] }], 'run 0 3'],
  ['the same device first', [{}, on('b'), {}], 'run 0 2'],
  ['else another', [on('b'), {}], 'run 0 1'],
  ['by device where a run has several others', [on('b', 'c'), {}], 'device 0 1'],
  ['past another experiment of the name', [from('/a/x.yaml'), from('/b/x.yaml'), {}, from('/a/x.yaml')], 'run 0 3'],
  ['the experiment from another machine', [from('/b/x.yaml', elsewhere), from('/a/x.yaml')], 'run 0 1'],
  ['a comparable baseline', [{ isPinned: true }, {}, {}], 'run 0 2'],
  ['no other baseline', [{ isPinned: true, ...otherSize }, {}, {}], 'run 1 2'],
  ["a lone run's devices", [otherSize, on('a', 'b')], 'device 1'],
  ["a lone run's axis", [otherSize, {}], 'axis 1'],
  ['nothing in an empty history', [], 'run'],
])('Compare opens on %s', (_, history, expected) => {
  const db = new Database(join(tempHome(), 'history.sqlite'));
  onTestFinished(() => db.close());
  history.forEach(({ isDeleted, isPinned, ...given }, at) => {
    importRuns(db, [makeRun({ id: `run${at}`, startedAt: `2026-03-0${at + 1}T10:00:00.000Z`, ...given })]);
    const run = findRun(db, `run${at}`);
    if (isDeleted) deleteRuns(db, [run]);
    if (isPinned) pinBaseline(db, run.key);
  });
  const { by, runs } = suggestComparison(db);
  expect([by, ...runs.map((id) => id.slice(3))].join(' ')).toBe(expected);
});
