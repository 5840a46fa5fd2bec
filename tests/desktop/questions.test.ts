import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Database } from '../../app/history/database.ts';
import { importRuns } from '../../app/history/import.ts';
import { LAYOUTS } from '../../app/model/workloads/layouts.ts';
import { HISTORY_FILE } from '../../app/workbench/workbench.ts';
import { workloads } from '../../app/workloads/index.ts';
import { plannedRun } from '../analysis/planned-run.ts';
import { tempHome } from '../support/cli.ts';
import { openWindow } from './window.ts';

let ui;
beforeAll(async () => {
  const home = tempHome();
  const db = new Database(join(home, HISTORY_FILE));
  importRuns(db, [plannedRun({ sweeps: [{ workload: 'survey', axes: {} }], label: 'Old survey' }, () => 1e-3)]);
  db.close();
  ui = await openWindow({ home });
});
afterEach(() => expect(ui.complaints).toEqual([]));
afterAll(() => ui.close());

const diagrams = () => ui.page.getByRole('img', { name: /^Diagram of/ });

async function cancelAndGoHome() {
  await ui.page
    .getByRole('button', { name: /^Cancel/ })
    .first()
    .click();
  await ui.button('Run again').waitFor();
  await ui.go('Start');
}

test('the start screen asks every question, and a click starts its run', async () => {
  for (const { info } of workloads) await ui.sees(info.question);
  expect(await ui.accessibilityProblems()).toEqual([]);
  await ui.page.getByText('Must I write my function three times').click();
  await ui.page.getByRole('heading', { name: 'Address spaces', level: 1 }).waitFor();
  await cancelAndGoHome();
});

test('one button starts the survey', async () => {
  await ui.button('Run the survey').click();
  await ui.page
    .getByRole('region', { name: /^Report card:/ })
    .first()
    .getByText('Measuring…')
    .first()
    .waitFor();
  await cancelAndGoHome();
});

test('the form draws every layout', async () => {
  await ui.button('Choose variants of Access patterns').click();
  await expect.poll(() => diagrams().count(), { timeout: 10_000 }).toBe(LAYOUTS.length);
});

test('an answer on the report card opens its cases, with their layouts', async () => {
  await ui.page.getByRole('button', { name: /Old survey/ }).click();
  await ui.sees('with sorted indices costs nothing');
  expect(await ui.accessibilityProblems()).toEqual([]);
  await ui.page.getByText('Does scatter cost anything?').click();
  await ui.page.getByRole('region', { name: 'Bandwidth by stride' }).waitFor();
  expect(await diagrams().count()).toBe(4);
  await ui.choose('Report card');
  await ui.sees('Single precision');
  await ui.choose('Access patterns');
  await ui.pick('More actions', 'Change and run…');
  await ui.sees('14 cases');
});
