import { describe, expect, test } from 'vitest';
import { project, run } from './support.ts';

const SPEC = { global: 256, args: { a: { shape: 256 }, b: { shape: 256 } }, expect: { b: '2 * a[i]' } };
const PARAMETERS = '__global const float *a, __global float *b';

/** Runs one variant for each body, and gives the results under the bodies' names. */
async function variants(bodies, { parameters = PARAMETERS, files = {}, ...spec } = {}) {
  const branches = Object.values(bodies).map((body, at) => `#if V == ${at}\n${body}\n#endif`);
  const source = `__kernel void k(${parameters}) {\nint i = get_global_id(0);\n${branches.join('\n')}\n}`;
  const experiment = { source: 'k.cl', defines: { V: [...branches.keys()] }, ...SPEC, ...spec };
  const { json } = await run(project({ 'e.json': JSON.stringify(experiment), 'k.cl': source, ...files }));
  return Object.fromEntries(Object.keys(bodies).map((name, at) => [name, json.results[at]]));
}

const clean = { status: 'ok', warnings: [] };
const wrong = (pattern) => ({ status: 'wrong', message: expect.stringMatching(pattern) });
const warned = (pattern) => ({ status: 'ok', warnings: [expect.stringMatching(pattern)] });

describe('what is timed is what was checked', () => {
  test('a result may not depend on what the output held, change an input or stray', async () => {
    const results = await variants({
      right: 'b[i] = 2 * a[i];',
      addsItsOutput: 'b[i] = 2 * a[i] + fmax(b[i], 0.0f);',
      keepsTheLeast: 'b[i] = fmin(b[i], 2 * a[i]);',
      skipsWhatIsThere: 'if (isnan(b[i])) b[i] = 2 * a[i];',
      changesItsInput: 'b[i] = 2 * a[i]; if (i == 9) ((__global float *)a)[i] = 0;',
      straysLater: 'if (i == 0 && !isnan(b[0])) b[256] = 1; b[i] = 2 * a[i];',
      // The processor's cycle counter stands in for a race.
      slipsNowAndThen: 'b[i] = 2 * a[i] + (i == 0 && (uint)__builtin_readcyclecounter() * 0x9e3779b9u >> 30 == 0);',
    });
    expect(results).toMatchObject({
      right: { ...clean, checkedAgainst: 'expected', seconds: { method: 'single' } },
      addsItsOutput: wrong(/held other values beforehand/),
      keepsTheLeast: wrong(/held other values beforehand/),
      skipsWhatIsThere: wrong(/held other values beforehand/),
      changesItsInput: wrong(/changed its input a, at a\[9\]/),
      straysLater: wrong(/past the end of b, at b\[256\]/),
      slipsNowAndThen: wrong(/b\[0\]/),
    });
    expect(Object.keys(results).filter((name) => results[name].seconds)).toEqual(['right']);
  });

  test('scratch starts each sample as it started the check', async () => {
    const results = await variants(
      { queue: 'if (i == 0) b[0] = *next ? 0 : 2 * a[0], *next = 1; else b[i] = 2 * a[i];' },
      {
        parameters: `${PARAMETERS}, __global int *next`,
        args: { ...SPEC.args, next: { shape: 1, fill: 'zeros', use: 'scratch' } },
      },
    );
    expect(results.queue).toMatchObject(clean);
  });

  test('guards cover a row on both sides', async () => {
    const shape = [2, 2 ** 17];
    const results = await variants(
      {
        before: `b[i] = 1; if (i == 0) b[-${shape[1]}] = 1;`,
        after: `b[i] = 1; if (i == 0) b[3 * ${shape[1]} - 1] = 1;`,
      },
      { parameters: '__global float *b', global: 2 ** 18, args: { b: { shape } }, expect: { b: 1 } },
    );
    expect(results).toMatchObject({ before: wrong(/b\[-131072\]/), after: wrong(/b\[393215\]/) });
  });
});

describe('with nothing to compare with', () => {
  test('an output must be written, hold numbers, and not depend on its start', async () => {
    const bodies = { nothing: '', accumulates: 'b[i] += a[i];', keepsTheGreatest: 'b[i] = fmax(b[i], a[i]);' };
    expect(await variants(bodies, { expect: undefined })).toMatchObject({
      nothing: wrong(/Every value of b is NaN/),
      accumulates: wrong(/Every value of b is NaN.*fill: zeros/),
      keepsTheGreatest: wrong(/held other values beforehand/),
    });
  });

  test('an output with a fill that stays as it is earns a warning', async () => {
    const spec = { args: { ...SPEC.args, b: { shape: 256, fill: 'zeros' } }, expect: undefined };
    const { nothing } = await variants({ nothing: 'if (a[i] > 2) b[i] = 1;' }, spec);
    expect(nothing).toMatchObject(warned(/left b unchanged/));
  });

  test('an integer output that nothing wrote is told from an honest -1', async () => {
    const spec = { parameters: '__global int *b', args: { b: { shape: 256 } }, expect: undefined };
    expect(await variants({ nothing: '', minusOne: 'b[i] = -1;', again: 'b[i] = -1;' }, spec)).toMatchObject({
      nothing: wrong(/Nothing wrote b/),
      minusOne: { ...clean, checked: false, checkedAgainst: 'nothing' },
      again: { ...clean, checked: true, checkedAgainst: 'variant', agreesWith: { V: 1 } },
    });
  });
});

describe('the tolerance', () => {
  test('NaN passes where it is expected and was written', async () => {
    const results = await variants(
      { writes: 'b[i] = i % 2 ? NAN : a[i];', leaves: 'if (i % 2 == 0) b[i] = a[i];', number: 'b[i] = a[i];' },
      { expect: { b: 'inf - inf if i % 2 else a[i]' } },
    );
    expect(results).toMatchObject({ writes: clean, leaves: wrong(/unwritten/), number: wrong(/expected NaN/) });
  });

  test('a mask does not set it', async () => {
    const results = await variants(
      { right: 'b[i] = i % 4 ? -1e9f : a[i];', off: 'b[i] = i % 4 ? -1e9f : a[i] + 0.01f;' },
      { expect: { b: '-1e9 if i % 4 else a[i]' } },
    );
    expect(results).toMatchObject({ right: clean, off: wrong(/64 of 256/) });
  });

  test.each([4, 8, 64])('a wave of period %i passes at its zero crossings, but not 1 % off', async (period) => {
    const wave = `sin(2 * M_PI_F * (i % ${period}) / ${period})`;
    const results = await variants(
      { right: `b[i] = ${wave};`, off: `b[i] = 1.01f * ${wave};` },
      { expect: { b: `sin(2 * pi * i / ${period})` } },
    );
    expect(results).toMatchObject({ right: period < 64 ? warned(/lie below/) : clean, off: wrong(/1\.01 times/) });
  });

  test('many values below it earn a warning', async () => {
    const spec = { expect: { b: 'a[i] + 1 if i % 3 else (a[i] + 1) * 1e-6' } };
    expect((await variants({ zeroes: 'b[i] = i % 3 ? a[i] + 1 : 0;' }, spec)).zeroes).toMatchObject(
      warned(/3\d % of the values of b lie below the tolerance/),
    );
  });

  test('a sum that cancels passes, but not without one term', async () => {
    const sum = (count) => `float s = 0; for (int j = 0; j < ${count}; j++) s += a[j] - a[4095 - j]; b[i] = s;`;
    const results = await variants(
      { whole: sum(4096), short: sum(4095) },
      {
        global: 1,
        args: { a: { shape: 4096, fill: { uniform: [1, 3] } }, b: { shape: 1 } },
        expect: { b: 'sum([a[j] for j in range(4096)]) - sum([a[j] for j in range(4096)])' },
      },
    );
    expect(results).toMatchObject({ whole: { status: 'ok' }, short: wrong(/expected 0/) });
  });
});

describe('a second check on other inputs', () => {
  const absolute = { absolute: 'b[i] = 2 * fabs(a[i]);' };

  test.each([
    ['an expression', {}],
    [
      'a reference kernel',
      {
        expect: undefined,
        reference: { source: 'r.cl' },
        files: { 'r.cl': `__kernel void k(${PARAMETERS}) { b[get_global_id(0)] = 2 * a[get_global_id(0)]; }` },
      },
    ],
  ])('against %s warns of a kernel that is right only for positive values', async (_, spec) => {
    expect((await variants(absolute, spec)).absolute).toMatchObject(warned(/negative inputs too, found it wrong/));
  });

  test('leaves inputs alone whose range is given', async () => {
    const args = { ...SPEC.args, a: { shape: 256, fill: { uniform: [0, 1] } } };
    expect((await variants(absolute, { args })).absolute).toMatchObject(clean);
  });
});
