import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempHome, weir } from '../support/cli.ts';
import { openWindow } from './window.ts';

test("an offload run shows its stacked chart, and a case's timeline, which exports", async () => {
  const home = tempHome();
  const axes = ['n=4096', 'method=host,overlapped', 'chunks=2'].flatMap((setting) => ['--set', setting]);
  await weir(['run', 'offload', '--quick', '--device', 'pocl', ...axes], { home });
  const ui = await openWindow({ home });
  onTestFinished(ui.close);
  await ui.page.getByRole('navigation', { name: 'Recent runs' }).getByRole('button').click();
  await ui.page.getByRole('img', { name: 'Where the time goes' }).locator('canvas').waitFor();
  const caption = await ui.savePng('Save “Where the time goes” as PNG', 'stages');
  for (const part of [/\(PoCL [\d.]+\)/, /Elements 4096/, /%/]) expect(caption).toMatch(part);

  await ui.rows('Cases').filter({ hasText: 'overlapped' }).click();
  await ui.choose('Timeline');
  await ui.button('5 download c').hover();
  const details = await ui.page.getByRole('region', { name: 'Command' }).innerText();
  expect(details).toMatch(/5\. download c.*Main queue.*Queued.*Submitted.*Started.*Ended/s);
  expect(await ui.accessibilityProblems()).toEqual([]);

  await ui.answerFileDialog(join(home, 'trace.json'));
  await ui.button('Export Chrome trace').click();
  await ui.sees('Saved trace.json');
  const { traceEvents } = JSON.parse(readFileSync(join(home, 'trace.json'), 'utf8'));
  const lanes = traceEvents.filter(({ name }) => name === 'thread_name').map(({ args }) => args.name);
  expect(lanes).toEqual(['Host', 'Main queue', 'Side queue']);
  expect(ui.complaints).toEqual([]);
});
