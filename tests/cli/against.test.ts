import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempHome, weir } from '../support/cli.ts';
import { experiment, kernel, project } from './versions.ts';

const SETTLE = 'float settle(float v) { float s = 0; for (int k = 0; k < STEPS; k++) s = s * 0.5f + v; return s; }';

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
});
