import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startWeir, tempHome, weir } from '../support/cli.ts';

const kernel = (value, { head = '', names = ['a', 'b'] } = {}) => `${head}
__kernel void k(__global const float *${names[0]}, __global float *${names[1]}) {
  int i = get_global_id(0);
  float v = ${names[0]}[i];
  ${names[1]}[i] = ${value};
}\n`;
const experiment = (more = {}) =>
  JSON.stringify({
    source: 'k.cl',
    values: { n: 4096 },
    global: 'n',
    args: { a: { shape: 'n' }, b: { shape: 'n' } },
    ...more,
  });
const SETTLE = 'float settle(float v) { float s = 0; for (int k = 0; k < STEPS; k++) s = s * 0.5f + v; return s; }';

function project(files) {
  const [home, cwd] = [tempHome(), tempHome()];
  const write = (more) =>
    Object.entries(more).forEach(([name, text]) => {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    });
  write({ 'e.json': experiment(), ...files });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], {
      cwd,
      encoding: 'utf8',
    });
  const call = (...args) => weir(args, { home, cwd });
  const against = (old, ...more) => call('run', 'e.json', '-d', 'pocl', '--quick', '--against', old, ...more);
  return { home, cwd, write, git, call, against };
}

describe('a run against a git revision', () => {
  const own = project({
    'k.cl': kernel('settle(v)', { head: `#include "é dir/steps.h"\n${SETTLE}` }),
    'é dir/steps.h': '\ufeff#define STEPS 60\r\n',
  });
  let run;

  test('takes its headers from there, trips the gate, and leaves the tree alone', async () => {
    own.git('init', '-q');
    own.git('add', '.');
    own.git('commit', '-qm', 'first');
    own.write({ 'é dir/steps.h': '#define STEPS 3000\n' });
    const before = own.git('status', '--porcelain');
    const { status, json, stderr } = await own.against('git:HEAD', '--fail-if-slower', '5', '--json');
    run = json;
    expect([status, own.git('status', '--porcelain')]).toEqual([1, before]);
    expect(stderr).toContain('The gate tripped');
    expect(json.results).toMatchObject([
      { status: 'ok', checkedAgainst: 'old-version', against: { old: { status: 'ok' } } },
    ]);
    const [row] = json.comparison.rows;
    expect(row).toMatchObject({ verdict: 'slower', outputs: { state: 'same' } });
    expect(row.compared.baseline / row.compared.candidate).toBeCloseTo(row.speedup, 9);
    expect(json.results[0].against.speedups).toHaveLength(json.results[0].seconds.rounds.length);
    expect(json.request.against).toEqual({ revision: own.git('rev-parse', 'HEAD').trim() });
  });

  test('is one entry of the history, and reports as a comparison, also after an export', async () => {
    expect((await own.call('history', '--json')).json).toHaveLength(1);
    await own.call('export', 'latest', '-o', 'pair.weir');
    const elsewhere = { home: tempHome(), cwd: own.cwd };
    await weir(['import', 'pair.weir'], elsewhere);
    await weir(['report', 'latest', '-o', 'pair.md'], elsewhere);
    expect(readFileSync(join(own.cwd, 'pair.md'), 'utf8')).toMatch(
      /^# Did the edit to e help\?.*× slower\*\* than HEAD at \w+ \(.* → .*\)\. Same output\..*-#define STEPS 60\n\+#define STEPS 3000/s,
    );
    expect((await weir(['compare', 'latest', '--json'], elsewhere)).json.rows).toEqual(run.comparison.rows);
    expect((await weir(['show', 'latest:old', '--source'], elsewhere)).stdout).toContain('STEPS 60');

    const refused = await weir(['run', 'e.json', '--against', run.id], elsewhere);
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('imported source is never run')]);
  });

  test('an earlier run gives the text that it kept', async () => {
    own.write({ 'é dir/steps.h': '#define STEPS 60\n' });
    const { status, stdout } = await own.against(run.id, '--fail-if-slower', '5');
    expect([status, stdout.trimEnd().split('\n').at(-1)]).toEqual([
      0,
      expect.stringMatching(/× faster than before .* Same output\.$/),
    ]);
  });

  test.each([
    [['e.json', '--against', 'git:nope'], 'has no revision "nope"'],
    [['e.json', '--against', 'git:--output=x'], 'has no revision'],
    [['new.cl', '--against', 'git:HEAD'], 'new.cl is not in revision HEAD'],
    [['e.json', '--against', 'gone.cl'], 'Cannot read'],
    [['e.json', '--against', 'bad.yaml'], 'In the old version, bad.yaml'],
    [['generated.cl', '--against', 'git:HEAD'], 'generated.cl is not in revision HEAD'],
    [['stream', '--against', 'latest'], 'no built-in workload'],
    [['e.json', '--fail-if-slower', '5'], 'goes with --against'],
  ])('%j is refused', async (args, cause) => {
    own.write({
      'new.cl': kernel('v'),
      '.gitignore': 'generated.cl',
      'generated.cl': kernel('v'),
      'bad.yaml': 'sorce: k.cl',
    });
    const { status, stderr } = await own.call('run', ...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });
});

describe('the old version as a reference', () => {
  const variants = (values) =>
    `${values.map((value, at) => `#if V == ${at}\n#define VALUE ${value}\n#endif`).join('\n')}\n${kernel('VALUE')}`;

  test('tells same, close and wrong outputs apart, also on other inputs', async () => {
    const { against } = project({
      'e.json': experiment({ defines: { V: [0, 1, 2, 3] } }),
      'k.cl': variants(['fabs(v + v)', 'fabs(v) * 2.000001f', 'i < 4000 ? 2 * fabs(v) : 0', '2 * v']),
      'old.cl': kernel('2 * fabs(v)'),
    });
    const { status, json } = await against('old.cl', '--json');
    expect(status).toBe(1);
    expect(json.results).toMatchObject([
      { status: 'ok', warnings: [], against: { outputs: { state: 'same' } } },
      { status: 'ok', against: { outputs: { state: 'within-tolerance' } } },
      { status: 'wrong', message: expect.stringMatching(/^96 of 4,096 values differ, all in the last/) },
      {
        status: 'ok',
        warnings: [expect.stringContaining('negative inputs too, found it wrong')],
        against: { outputs: { state: 'differ' } },
      },
    ]);
    expect(json.results[2].seconds).toBeUndefined();
  });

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
