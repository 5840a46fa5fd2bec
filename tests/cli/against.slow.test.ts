import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { shellCommand } from '../../app/model/command-line.ts';
import { checkout, startWeir } from '../support/cli.ts';
import { experiment, kernel, project } from './versions.ts';

describe('edits of other kinds', () => {
  test('renamed arrays get the same inputs', async () => {
    const { call } = project({ 'k.cl': kernel('v + v'), 'old.cl': kernel('2 * v', { names: ['src', 'dst'] }) });
    const { json } = await call(
      'run',
      'k.cl',
      '-d',
      'pocl',
      '--quick',
      '--against',
      'old.cl',
      '--set',
      'n=4096',
      '--json',
    );
    expect(json.comparison.rows).toMatchObject([{ outputs: { state: 'same' } }]);
  });

  test('a version with a check of its own is not wrong for differing, and keeps its own variant', async () => {
    const { against } = project({
      'e.json': experiment({ defines: { SCALE: 3, TILE: 32 }, local: 'TILE', expect: { b: '3 * a[i]' } }),
      'old.json': experiment({ defines: { SCALE: 2, TILE: 16 }, local: 'TILE', values: { n: 1024 } }),
      'k.cl': kernel('SCALE * v'),
    });
    const { status, json } = await against('old.json', '--json');
    expect(status).toBe(0);
    expect(json.results[0]).toMatchObject({
      checkedAgainst: 'expected',
      against: { old: { params: { n: 4096, SCALE: 2, TILE: 16 } }, outputs: { state: 'differ' } },
    });
  });

  test('it is timed on the new inputs', async () => {
    const filled = (fill) => experiment({ args: { a: { shape: 'n', fill }, b: { shape: 'n' } } });
    const { against, call } = project({
      'e.json': filled(7),
      'old.json': filled(5),
      'k.cl': kernel('v; if (i == 0) printf("%d\\n", (int)v)'),
    });
    await against('old.json');
    expect((await call('show', 'latest:old', '--case', '1', '--json')).json.evidence.output).toMatch(/^(7\n)+$/);
  });

  const withArgs = (args) => experiment({ args: { a: { shape: 'n' }, b: { shape: 'n' }, ...args } });
  const taking = (parameter, value) => kernel(value).replace('*b)', `*b, ${parameter})`);
  test.each([
    [
      'an output was dropped',
      [withArgs({ c: { shape: 'n' } }), taking('__global float *c', 'c[i] = v')],
      [withArgs({}), kernel('v')],
      'unknown',
    ],
    [
      'a factor changed',
      [withArgs({ f: 2 }), taking('float f', 'f * v')],
      [withArgs({ f: 3 }), taking('float f', 'v * f')],
      'differ',
    ],
    [
      'the old output varies',
      [withArgs({}), kernel('(uint)__builtin_readcyclecounter() % 9973')],
      [withArgs({}), kernel('v')],
      'unknown',
    ],
  ])('where %s, the output is neither the same nor wrong', async (_, old, now, state) => {
    const { against } = project({ 'old/e.json': old[0], 'old/k.cl': old[1], 'e.json': now[0], 'k.cl': now[1] });
    expect((await against('old/e.json', '--json')).json.results).toMatchObject([
      { status: 'ok', against: { outputs: { state } } },
    ]);
  });

  test.each([
    ['a slip that changes a guessed size', 'cl', kernel('v'), kernel('a[i + 1]')],
    [
      'a slip in Brook',
      'br',
      ...['+', '-'].map((sign) => `kernel void k(float a<>, float b<>, out float c<>) { c = a ${sign} b; }`),
    ],
  ])('%s is wrong', async (_, extension, old, now) => {
    const { call } = project({ [`old.${extension}`]: old, [`new.${extension}`]: now });
    const { status, stdout } = await call(
      'run',
      `new.${extension}`,
      '-d',
      'pocl',
      '--quick',
      '--set',
      'n=4096',
      '--against',
      `old.${extension}`,
    );
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^Wrong now\.\n.*values differ/m)]);
  });

  test('Brook keeps its own check, is told of a changed factor, and differs on negative inputs', async () => {
    const brook = (value) => `kernel void k(float a<>, float f, out float b<>) { b = ${value}; }`;
    const spec = (f) =>
      JSON.stringify({
        source: 'k.br',
        values: { layout: 'buffer' },
        args: { a: { shape: 4096 }, b: { shape: 4096 }, f },
      });
    const { against, write } = project({ 'e.json': spec(2), 'old/e.json': spec(2), 'old/k.br': brook('f * a') });
    const outcome = async (f, value) => {
      write({ 'e.json': spec(f), 'k.br': brook(value) });
      const [{ status, checkedAgainst, against: found }] = (await against('old/e.json', '--json')).json.results;
      return [status, checkedAgainst, found.outputs.state, found.outputs.isExplained];
    };
    expect(await outcome(2, 'a * f')).toEqual(['ok', 'reference', 'same', undefined]);
    expect(await outcome(3, 'a * f')).toEqual(['ok', 'reference', 'differ', true]);
    expect(await outcome(2, 'abs(a) * f')).toEqual(['ok', 'reference', 'differ', undefined]);
    expect(await outcome(2, 'a + f')).toEqual(['wrong', 'old-version', 'differ', undefined]);
  });

  test('one that fails leaves the new version its time', async () => {
    const { status, stdout } = await project({ 'k.cl': kernel('v'), 'old.cl': kernel('oops') }).against('old.cl');
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/It works now\.\nIt takes .*\nThe old version did not build/),
    ]);
  });
});

test('a pair that was stopped can be resumed and repeated', async () => {
  const { home, cwd, call } = project({
    'e.json': experiment({ defines: { V: [0, 1] } }),
    'k.cl': kernel('2 * v'),
    'old.cl': kernel('v + v'),
  });
  const { child, output, done } = startWeir(['run', 'e.json', '-d', 'pocl', '--quick', '--against', 'old.cl'], {
    home,
    cwd,
  });
  await expect.poll(() => output.stderr, { timeout: 60_000, interval: 10 }).toContain('Checking V=1');
  child.kill('SIGINT');
  expect((await done).status).toBe(130);
  const judged = { interval: expect.any(Array), outputs: { state: 'same' } };
  for (const command of ['resume', 'rerun'])
    expect((await call(command, 'latest', '--json')).json).toMatchObject({
      state: 'finished',
      comparison: { rows: [judged, judged] },
    });
});

test('--watch sets each save against the last good version', async () => {
  const { home, cwd, write } = project({ 'k.cl': kernel('2 * v') });
  const { child, output, done } = startWeir(['run', 'e.json', '-d', 'pocl', '--quick', '--watch', '--json'], {
    home,
    cwd,
  });
  const waits = (count) =>
    expect.poll(() => output.stderr.split('Waiting for').length - 1, { timeout: 60_000 }).toBe(count);
  const saves = [{ 'k.cl': kernel('3 * v') }, { 'e.json': '{' }, { 'e.json': experiment(), 'k.cl': kernel('v + v') }];
  await waits(1);
  for (const [at, files] of saves.entries()) {
    write(files);
    await waits(at + 2);
  }
  child.kill('SIGINT');
  const { stdout, stderr } = await done;
  const [first, wrong, mended] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(stderr).toContain('e.json:1');
  expect([wrong, mended]).toMatchObject([
    { request: { against: { run: first.id } }, results: [{ status: 'wrong' }] },
    { request: { against: { run: first.id } }, comparison: { rows: [{ outputs: { state: 'same' } }] } },
  ]);
});

test.runIf(process.platform === 'linux')(
  'in a terminal, Enter goes on from a changed output, and only from that',
  async () => {
    const { home, cwd, write } = project({ 'k.cl': kernel('2 * v') });
    const command = shellCommand([
      process.execPath,
      join(checkout, 'dist/cli.js'),
      ...'run e.json -d pocl --quick --watch'.split(' '),
    ]);
    const terminal = spawn('script', ['-qec', command, '/dev/null'], { cwd, env: { ...process.env, WEIR_HOME: home } });
    onTestFinished(() => terminal.kill());
    let shown = '';
    terminal.stdout.on('data', (text) => (shown += text));
    async function answerTo(action) {
      shown = '';
      action();
      await expect.poll(() => shown, { timeout: 60_000 }).toContain('Waiting for the next save');
      return shown;
    }
    const enter = () => terminal.stdin.write('\r');

    await answerTo(() => {});
    expect(await answerTo(() => (enter(), write({ 'k.cl': kernel('3 * v') })))).toMatch(/Wrong now.*press Enter/s);
    await answerTo(enter);
    expect(await answerTo(() => write({ 'k.cl': kernel('v * 3') }))).toContain('Same output');
  },
);
