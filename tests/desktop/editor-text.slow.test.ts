import { once } from 'node:events';
import { chmodSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tempHome } from '../support/cli.ts';
import { openWindow, soon } from './window.ts';

const KERNEL = `__kernel void scale(const float a, __global const float *x, __global float *y) {
  const size_t i = get_global_id(0);
  y[i] = a * x[i];
}
`;
const EXPERIMENT = `source: k.cl
values: {n: 64}
global: [n]
args:
  a: 2.50   # the gain
  # What goes in.
  x:
    shape: [n]  # one row
    # Easy to check.
    fill: index # 0, 1, 2
  y: {shape: [n], # as long as x
      fill: 0}
`;

describe('the editor loses no text', () => {
  const read = (path) => readFileSync(path, 'utf8');
  let ui;
  let opened = 0;

  const shown = async () => (await ui.code().locator('.cm-line').allTextContents()).join('\n');
  const box = (name, label) => ui.page.getByRole('group', { name, exact: true }).getByLabel(label);
  const type = (text) => ui.page.keyboard.type(text);
  async function press(...keys) {
    for (const key of keys) await ui.page.keyboard.press(key);
  }
  async function goToEndOf(line) {
    await ui.code().press('ControlOrMeta+Home');
    // The first line of the kernel wraps, and End stops at each of its rows.
    for (let at = 1; at < line; at++) await press('End', 'End', 'End', 'ArrowRight');
    await press('End', 'End', 'End');
  }
  async function retype(input, text) {
    await input.click();
    await press('ControlOrMeta+a', 'Backspace');
    await type(text);
  }
  async function open(files = {}) {
    const folder = tempHome();
    const name = `e${(opened += 1)}.yaml`;
    const { yaml = EXPERIMENT, ...others } = { 'k.cl': KERNEL, ...files };
    for (const [file, content] of Object.entries({ [name]: yaml, ...others }))
      writeFileSync(join(folder, file), content);
    await ui.drop(join(folder, name));
    await ui.tab(name).waitFor();
    return { folder, name, experiment: join(folder, name), kernel: join(folder, 'k.cl') };
  }
  async function restart() {
    expect(ui.complaints).toEqual([]);
    const exited = once(ui.app.process(), 'exit');
    await ui.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await exited;
    ui = await openWindow({ home: ui.home });
  }

  beforeAll(async () => {
    ui = await openWindow();
  });
  afterAll(() => ui.close());

  test("typing at the end of a line with a compiler's note keeps its line break", async () => {
    const { kernel } = await open({ 'k.cl': KERNEL.replace('x[i];', 'x[i]') });
    await ui.tab('k.cl').click();
    await ui.menu('run');
    await soon(ui.notes).toHaveLength(1);
    await goToEndOf(3);
    await type(';');
    expect(await shown()).toBe(KERNEL);
    await ui.menu('save');
    await soon(() => read(kernel)).toBe(KERNEL);
  });

  test('typing on and around lines with notes changes only what is typed', async () => {
    const yaml = `one: 1\ntwo: 2\n${EXPERIMENT}last: 3`;
    await open({ yaml });
    await soon(ui.notes).toHaveLength(3);
    await goToEndOf(1);
    await type('1');
    await press('ArrowRight');
    await type('x');
    await press('End');
    await type('2');
    await press('ControlOrMeta+End');
    await type('3');
    expect(await shown()).toBe(`one: 11\nxtwo: 22\n${EXPERIMENT}last: 33`);
    await soon(ui.notes).toHaveLength(3);
    await goToEndOf(1);
    await press('Shift+ArrowRight', 'Shift+ArrowRight');
    await type('y');
    expect(await shown()).toBe(`one: 11ytwo: 22\n${EXPERIMENT}last: 33`);
    await press('ControlOrMeta+a', 'Backspace');
    await soon(ui.notes).toHaveLength(1);
    await press('ControlOrMeta+z');
    expect(await shown()).toContain(EXPERIMENT);
  });

  test('a file that is dropped on the code is opened and not pasted, and dropped text can be undone', async () => {
    const { folder, name, experiment } = await open({ 'other.cl': KERNEL });
    await ui.drop(join(folder, 'other.cl'), ui.code());
    await ui.tab('other.cl').waitFor();
    await ui.drop(experiment, ui.code());
    await ui.tab(name).waitFor();
    expect(await shown()).toBe(EXPERIMENT);
    await ui.dropText('DROPPED', ui.code());
    await soon(async () => (await shown()).split('DROPPED')).toHaveLength(2);
    await press('ControlOrMeta+z');
    expect(await shown()).toBe(EXPERIMENT);
  });

  test('of several files that are dropped on the form, the experiment opens', async () => {
    const { experiment, kernel, name } = await open();
    await open();
    await ui.drop([experiment, kernel], box('a', 'Value'));
    await ui.tab(name).waitFor();
    await ui.tab('k.cl').click();
    expect(await ui.tab(name).count()).toBe(1);
    expect(await ui.button('Saved').count()).toBe(1);
  });

  test('outside edits of a source and a header show while the experiment file has a mistake', async () => {
    const { folder, kernel } = await open({ 'k.cl': `#include "h.h"\n${KERNEL}`, 'h.h': '// old\n' });
    await ui.code().press('ControlOrMeta+Home');
    await type('@');
    await soon(ui.notes).toHaveLength(1);
    writeFileSync(kernel, `// theirs\n#include "h.h"\n${KERNEL}`);
    writeFileSync(join(folder, 'h.h'), '// new\n');
    await ui.tab('k.cl').click();
    await soon(shown).toContain('// theirs');
    await ui.tab('h.h').click();
    await soon(shown).toBe('// new\n');
  });

  test('an outside edit is what shows and runs once the mistake is mended, and data that arrives is noticed', async () => {
    const yaml = `${EXPERIMENT}expect: {y: {file: y.csv}}\n`;
    const { folder, kernel } = await open({ yaml });
    await soon(ui.notes).toEqual([expect.stringContaining('y.csv')]);
    writeFileSync(join(folder, 'y.csv'), Array.from({ length: 64 }, (_, i) => 2.5 * i + 1).join('\n'));
    await soon(ui.notes).toEqual([]);
    await ui.code().press('ControlOrMeta+Home');
    await type('@');
    await soon(ui.notes).toHaveLength(1);
    writeFileSync(kernel, KERNEL.replace('x[i]', 'x[i] + 1'));
    await press('Backspace');
    await ui.menu('run');
    await ui.sees(/^1 case, /);
    expect(
      await ui.page
        .getByText(/^1 case, /)
        .first()
        .innerText(),
    ).toMatch(/, (all )?correct/);
    await ui.tab('k.cl').click();
    expect(await shown()).toContain('x[i] + 1');
  });

  test('the form shows a distribution and keys that it has no box for, and keeps them', async () => {
    const fill = 'fill:\n      uniform: [-1, 1] # signed\n      seed: 3\n    use: in\n    later: 4';
    const yaml = EXPERIMENT.replace('fill: index', fill);
    const { experiment } = await open({ yaml });
    expect(await box('x', 'Fill').inputValue()).toBe('{ uniform: [-1, 1], seed: 3 }');
    expect([await box('x', 'Use').inputValue(), await box('x', 'Later').inputValue()]).toEqual(['in', '4']);
    await retype(box('x', 'Fill'), '{uniform: [-2, 1], seed: 3}');
    await ui.menu('save');
    await soon(() => read(experiment)).toBe(yaml.replace('-1', '-2'));
  });

  test('the form changes a value and leaves every other byte', async () => {
    const { experiment } = await open();
    await retype(box('x', 'Fill'), 'random');
    await retype(box('y', 'Shape'), 'n, 1');
    await retype(box('y', 'Fill'), 'max(i, 2)');
    await press('Enter');
    await retype(box('a', 'Value'), '99');
    await press('Escape');
    await ui.menu('save');
    await soon(() => read(experiment)).toBe(
      EXPERIMENT.replace('index', 'random').replace('[n], #', '[n, 1], #').replace('fill: 0', 'fill: "max(i, 2)"'),
    );
  });

  test('quitting keeps values that were never confirmed, and the text of a header that is no longer named', async () => {
    const { experiment, kernel, name } = await open({ 'k.cl': `#include "h.h"\n${KERNEL}`, 'h.h': '', 'g.h': '' });
    await ui.tab('h.h').click();
    writeFileSync(kernel, `#include "g.h"\n${KERNEL}`);
    await ui.tab('g.h').waitFor();
    await ui.code().press('h');
    await retype(box('x', 'Fill'), '[1, 2');
    await ui.menu('go-history');
    await ui.code().waitFor({ state: 'detached' });
    await ui.menu('go-editor');
    await retype(box('a', 'Value'), '7');
    await restart();
    await ui.drop(experiment);
    await ui.tab(name).waitFor();
    expect([await box('a', 'Value').inputValue(), await box('x', 'Fill').inputValue()]).toEqual(['7', '[1, 2']);
    expect(read(experiment)).toBe(EXPERIMENT);
    await ui.tab('h.h').click();
    expect(await shown()).toBe('h');
  });

  test('Save keeps the mode, and "Save it again" the bytes too, even after quitting', async () => {
    const bytes = (text) => Buffer.from(`\ufeff// café\n${text}`.replaceAll('\n', '\r\n'), 'utf16le');
    const { experiment, kernel } = await open({ 'k.cl': bytes(KERNEL) });
    const state = () =>
      statSync(kernel, { throwIfNoEntry: false }) && [readFileSync(kernel), statSync(kernel).mode & 0o777];
    chmodSync(kernel, 0o775);
    await ui.tab('k.cl').click();
    await ui.code().press('ControlOrMeta+End');
    await type('// a');
    await ui.menu('save');
    await ui.button('Saved').waitFor();
    expect.soft(state()).toEqual([bytes(`${KERNEL}// a`), 0o775]);

    rmSync(kernel);
    await ui.button('Save it again').click();
    await soon(state).toEqual([bytes(`${KERNEL}// a`), 0o775]);

    await ui.button('Saved').waitFor();
    rmSync(kernel);
    await ui.sees('k.cl is no longer on disk.');
    await ui.code().press('ControlOrMeta+End');
    await type('b');
    await restart();
    await ui.drop(experiment);
    await ui.tab('k.cl').click();
    await ui.button('Save it again').click();
    await soon(state).toEqual([bytes(`${KERNEL}// ab`), 0o775]);
  });

  test('a character that Latin-1 lacks changes the encoding only when the user says so', async () => {
    const before = Buffer.from(`// café\n${KERNEL}`, 'latin1');
    const { kernel } = await open({ 'k.cl': before });
    await ui.tab('k.cl').click();
    await goToEndOf(1);
    await type(' π');
    await ui.menu('save');
    await ui.sees('k.cl is not UTF-8, and its encoding has no "π" (line 1).');
    expect(readFileSync(kernel)).toEqual(before);
    await ui.button('Save as UTF-8').click();
    await soon(() => read(kernel)).toBe(`// café π\n${KERNEL}`);
    expect(ui.complaints).toEqual([]);
  });

  test('quitting asks first where unsaved text cannot be kept', async () => {
    const { experiment } = await open();
    const drafts = join(ui.home, 'window', 'drafts');
    rmSync(drafts, { recursive: true, force: true });
    writeFileSync(drafts, 'not a folder');
    await retype(box('a', 'Value'), '8');
    await ui.answerMessageBox(0);
    await ui.app.evaluate(({ app }) => app.quit());
    await soon(() => ui.app.evaluate(() => globalThis.lastQuestion)).toBe('Quit and lose unsaved text?');
    await ui.menu('save');
    await soon(() => read(experiment)).toBe(EXPERIMENT.replace('2.50', '8'));
  });
});
