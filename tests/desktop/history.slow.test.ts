import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { checkout, smallRun, tempHome, weir, weirWithPrologue } from '../support/cli.ts';
import { openWindow } from './window.ts';

describe('a history that the command line filled', () => {
  const home = tempHome();
  let ui;

  beforeAll(async () => {
    const edited = weirWithPrologue(
      '// a new comment\n#if WIDTH == 2\n#error no pairs\n#elif WIDTH == 8\nreturn;\n#endif',
    );
    // PoCL offers its single-threaded driver as a second device; its name changed in version 4.
    const twoDevices = { POCL_DEVICES: 'pthread basic cpu cpu-minimal' };
    await weir([...smallRun({ width: '1,4' }), '--label', 'before'], { home });
    await weir([...smallRun({ width: '1,2,4,8' }), '--label', 'after'], { home, root: edited });
    await weir([...smallRun({ op: 'copy' }), '--label', 'two devices'], { home, env: twoDevices });
    ui = await openWindow({ home });
  });
  afterEach(() => expect(ui.complaints).toEqual([]));
  afterAll(() => ui.close());

  const listed = () => ui.rows('Runs').locator('td:nth-child(2) button').allInnerTexts();
  const expectListed = (labels) => expect.poll(listed, { timeout: 10_000 }).toEqual(labels);
  const ALL = ['two devices', 'after', 'before'];

  async function openRun(label) {
    await ui.go('History');
    await ui.button(label, ui.rows('Runs')).click();
  }

  test('wrong and unbuilt cases say why, and get no time', async () => {
    await openRun('after');
    expect(await ui.answer().innerText()).toMatch(
      /(?=.*gave a wrong answer)(?=.*did not build).*got no time\. 2 results match/s,
    );
    expect(await ui.rows('Cases').filter({ hasText: 'Wrong' }).innerText()).not.toContain('GB/s');
    await ui.rows('Cases').filter({ hasText: 'Build failed' }).click();
    expect(await ui.page.getByRole('group', { name: 'build log' }).innerText()).toContain('no pairs');
    await ui.button('Close').click();
  });

  test('search and filters narrow the list', async () => {
    await ui.menu('find');
    await expectListed(ALL);
    await ui.page.keyboard.type('befo');
    await expectListed(['before']);
    await ui.page.keyboard.type(' nothing');
    await ui.button('Clear search and filters').click();
    await ui.page.getByLabel('Label', { exact: true }).selectOption('after');
    await expectListed(['after']);
    await ui.page.getByLabel('To', { exact: true }).fill('2001-01-01');
    await ui.sees('No run matches');
    await ui.page.getByLabel('To', { exact: true }).fill(new Date().toLocaleDateString('sv-SE'));
    await expectListed(['after']);
    await ui.button('Clear').click();
  });

  test('notes, the baseline and deletion reach the database', async () => {
    await ui.pick('Actions for before', 'Edit label and notes');
    await ui.page.getByRole('textbox', { name: 'Notes' }).fill('fans at full speed');
    await ui.page.mouse.click(5, 5);
    await ui.sees('Choose Save to use what you typed');
    for (const key of ['Escape', 'Escape']) await ui.page.keyboard.press(key);
    await ui.menu('go-home');
    await ui.button('Save').click();
    await ui.pick('Actions for before', 'Pin as baseline');
    await ui.rows('Runs').getByText('Baseline', { exact: true }).waitFor();
    expect((await weir(['show', 'baseline', '--json'], { home })).json.notes).toBe('fans at full speed');

    await ui.pick('Actions for after', 'Delete');
    await expectListed(['two devices', 'before']);
    await ui.button('Undo').click();
    await expectListed(ALL);
  });

  test('Delete spares hidden ticks, and deleted runs leave the selection and can be restored', async () => {
    await ui.page.getByLabel('Select every run on this page').check();
    await ui.pick('Actions for before', 'Delete');
    await ui.sees('2 runs selected');
    await ui.page.getByRole('searchbox').fill('after');
    await ui.sees('1 hidden by the filters');
    await ui.button('Delete').click();
    await ui.button('Clear search and filters').click();
    await expectListed(['two devices']);
    await ui.choose('Deleted (2)');
    await ui.sees('30 days left');
    for (const label of ['before', 'after']) await ui.button(`Restore ${label}`).click();
    await ui.button('Back to the history').click();
    await expectListed(ALL);
    expect(await ui.page.getByRole('checkbox', { checked: true }).count()).toBe(0);
  });

  test('a trend opens on time, and marks where the source changed', async () => {
    await ui.pick('Actions for after', 'Show trends');
    await ui.sees('This case in 2 runs');
    expect(await ui.rows('Trend').allInnerTexts()).toEqual([
      expect.stringMatching(/after.*source.*\d [mµn]s/s),
      expect.not.stringContaining('source'),
    ]);
  });

  test('runs compare with a verdict, the source diff and the unmatched cases', async () => {
    await ui.go('History');
    await ui.pick('Actions for after', 'Compare with baseline');
    await ui.sees('Is "after" faster than "before"?');
    expect(await ui.answer().innerText()).toMatch(/^"after" is wrong in 1 of 4 cases.*In the rest.*"after".*"before"/s);
    expect(await ui.rows('Matched cases').count()).toBe(2);
    for (const row of await ui.rows('Matched cases').allInnerTexts()) {
      expect(row).toMatch(/×.*(faster|slower|same|inconclusive)/s);
    }
    await ui.page.getByText('The source differs').click();
    expect(await ui.page.getByRole('group', { name: 'source diff' }).innerText()).toContain('+// a new comment');
    const edited = readFileSync(join(checkout, 'kernels/stream/map.cl'), 'utf8').split('\n');
    const added = ui.page.locator('.line', { hasText: '+// a new comment' }).first().locator('[data-number]').last();
    expect(await added.getAttribute('data-number')).toBe(
      String(2 + edited.findIndex((line) => line.includes('__kernel void map'))),
    );
    await ui.page.getByText('2 cases without a partner').click();
    expect(await ui.rows('Cases without a partner').first().innerText()).toContain('width=2');
    expect(await ui.accessibilityProblems()).toEqual([]);
  });

  test('axis values and devices compare', async () => {
    await ui.button('Remove after').click();
    await ui.choose('Axis values');
    await ui.page.getByRole('heading', { name: /4 against .*1/ }).waitFor();
    await ui.choose('Devices');
    await ui.sees('Two devices are needed');
    await ui.button('Add a run').click();
    await ui.page.getByRole('dialog').getByRole('button', { name: 'two devices' }).click();
    await ui.page.getByLabel('Baseline device').waitFor();
    await expect.poll(() => ui.rows('Matched cases').count()).toBe(1);
  });

  test.each(['Light theme', 'Dark theme'])('%s: every view fits 1024x700 and satisfies axe', async (theme) => {
    await ui.choose(theme);
    await ui.resize(1024, 700);
    const views = [
      [() => ui.go('Start'), 'The survey answers'],
      [() => ui.go('New run'), 'Vector width'],
      [() => ui.go('Devices'), 'Local memory'],
      [() => ui.go('History'), 'fans at full speed'],
      [() => openRun('after'), 'How it was measured'],
      [() => ui.button('Compare', ui.page.getByRole('main')).click(), 'Whiskers are 95 % intervals'],
    ];
    for (const [open, text] of views) {
      await open();
      await ui.sees(text);
      expect(await ui.accessibilityProblems(), text).toEqual([]);
      expect(await ui.page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth), text).toBe(0);
    }
  });

  test('runs move to another machine by menu or by dropping, once', async () => {
    const [file, cut, report] = ['runs.weir', 'cut.weir', 'all.md'].map((name) => join(home, name));
    await ui.go('History');
    await ui.page.getByLabel('Select every run on this page').check();
    await ui.answerFileDialog(report);
    await ui.pick('Export', 'Markdown report');
    await ui.sees('Saved all.md');
    for (const label of ALL) expect(readFileSync(report, 'utf8')).toContain(label);
    await ui.answerFileDialog(file);
    await ui.menu('export');
    await ui.sees('Saved runs.weir');
    writeFileSync(cut, readFileSync(file).subarray(0, 300));
    await ui.close();

    ui = await openWindow();
    await ui.go('History');
    await ui.drop(cut);
    await ui.page.getByRole('status').getByText('cut.weir').waitFor();
    await ui.sees('No runs yet');
    await ui.drop(file);
    await ui.sees('Imported 3 runs.');
    await ui.answerFileDialog(file);
    await ui.menu('import');
    await ui.sees('Nothing new to import.');
    await expectListed(ALL);
  });

  test('run again repeats the settings', async () => {
    await ui.pick('Actions for before', 'Run again');
    await ui.button('Run again').waitFor();
    const [again, first] = await Promise.all(
      ['latest', 'latest~3'].map(async (run) => (await weir(['show', run, '--json'], { home: ui.home })).json),
    );
    expect(again.id).not.toBe(first.id);
    expect(again.results.map(({ params }) => params)).toEqual(first.results.map(({ params }) => params));
  });
});
