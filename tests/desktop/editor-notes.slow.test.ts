import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { tempHome } from '../support/cli.ts';
import { openWindow } from './window.ts';

// Each unknown key gets a note: on the first line, before an empty one, on neighbours and on the last.
const TEXT = 'aa: 1\n\nbb: 2\ncc: 3\nsource: k.cl\ndd: 4';
const NOTES = 4;
const EDGES = [0, 5, 6, 7, 12, 13, 18, 19, 32, 37];
const SPANS = [
  [5, 6],
  [3, 7],
  [12, 13],
  [7, 19],
  [18, 21],
  [31, 37],
  [0, 37],
];

let ui;
let devtools;
const lines = () => ui.page.getByRole('textbox', { name: /^Text of/ }).locator('.cm-line');
const shown = async () => (await lines().allTextContents()).join('\n');
const press = (key) => ui.page.keyboard.press(key);
const allNotesShow = () => expect.poll(() => ui.page.locator('.problem-note').count(), { timeout: 20_000 }).toBe(NOTES);

async function select(from, to) {
  await press('ControlOrMeta+Home');
  for (let at = 0; at < to; at++) await press(at < from ? 'ArrowRight' : 'Shift+ArrowRight');
}

async function paste() {
  await ui.app.evaluate(({ clipboard }) => clipboard.writeText('p\r\nq'));
  await press('ControlOrMeta+v');
}

/** As a dead key or an input method does. */
async function compose() {
  await devtools.send('Input.imeSetComposition', { text: '´', selectionStart: 1, selectionEnd: 1 });
  await devtools.send('Input.insertText', { text: 'é' });
}

beforeAll(async () => {
  const path = join(tempHome(), 'e.yaml');
  writeFileSync(path, TEXT);
  ui = await openWindow();
  devtools = await ui.page.context().newCDPSession(ui.page);
  await ui.drop(path);
  await lines().first().click();
});
afterAll(() => ui.close());

test.each([
  ['a letter', () => press('x'), 'x'],
  ['a space', () => press('Space'), ' '],
  ['Enter', () => press('Enter'), '\n'],
  ['Backspace', () => press('Backspace'), '', [1, 0]],
  ['Delete', () => press('Delete'), '', [0, 1]],
  ['pasting', paste, 'p\nq'],
  ['a composed letter', compose, 'é'],
])(
  '%s beside a note changes only its own place',
  async (_, act, inserted, [back, forth] = [0, 0]) => {
    for (const [from, to] of [...EDGES.map((at) => [at, at]), ...SPANS]) {
      await allNotesShow();
      await select(from, to);
      await act();
      const [start, end] = from === to ? [Math.max(0, from - back), to + forth] : [from, to];
      const wanted = TEXT.slice(0, start) + inserted + TEXT.slice(end);
      // Enter also indents.
      const plain = (text) => (inserted === '\n' ? text.replaceAll(' ', '') : text);
      expect.soft(plain(await shown()), `${from} to ${to}`).toBe(plain(wanted));
      if ((await shown()) !== TEXT) await ui.pick('File actions', 'Discard unsaved changes');
      await lines().first().click();
    }
    expect(ui.complaints).toEqual([]);
  },
  180_000,
);

test('a click on a note leaves the caret where typing is seen', async () => {
  await allNotesShow();
  await ui.page.locator('.problem-note').first().click();
  await press('x');
  expect((await shown()).replace('x', '')).toBe(TEXT);
});
