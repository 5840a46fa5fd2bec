import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { openclKernels } from '../../app/c/kernels.ts';
import { likelyUnit } from '../../app/c/unit.ts';
import { variationsOf } from '../../app/capture/kernel/atomics.ts';
import { knowsGroup, routinesOf } from '../../app/capture/kernel/code.ts';
import { roundingsOf } from '../../app/capture/kernel/rounding.ts';
import { parseMessage } from '../../app/capture/messages.ts';
import { listen } from '../../app/capture/record/server.ts';
import { compiledBuild, linkedBuild } from '../../app/capture/source/build.ts';
import { safeDefines } from '../../app/capture/source/defines.ts';
import { parseOptions } from '../../app/capture/source/options.ts';
import { programOf } from '../../app/capture/source/program.ts';
import { yamlOf } from '../../app/capture/write/document.ts';
import { groupsFor } from '../../app/capture/write/groups.ts';

const seeded = { seed: 21, numRuns: 300 };
const COMPILER = { version: 'OpenCL 3.0', extensions: '' };
const build = (source, options = '', headers = [], origin = 'source') =>
  compiledBuild({ origin, options, folder: '/', headers }, source);

describe('options', () => {
  test('are read as drivers read them', () => {
    const text = String.raw`-DA -D B=1 -DC="a b" -D "D=x=y" -DE=\"e\" -DF=' ' -DG=1 -UG -I a -I"b c" -Werror -cl-std=CL2.0`;
    expect(parseOptions(text)).toEqual({
      macros: Object.entries({ A: '1', B: '1', C: 'a b', D: 'x=y', E: '"e"', F: "' '" }),
      folders: ['a', 'b c'],
      headers: [],
      others: ['-cl-std=CL2.0'],
    });
  });

  test('give back any quoted value, and no text makes them throw', () => {
    fc.assert(
      fc.property(fc.string(), fc.string({ unit: 'binary' }), (value, junk) => {
        expect(parseOptions(`-DX="${value.replace(/["\\]/g, '\\$&')}" -w`)).toMatchObject({
          macros: [['X', value]],
          others: ['-w'],
        });
        expect(parseOptions(`-w ${junk}`).others[0]).toBe('-w');
      }),
      seeded,
    );
  });

  test('become defines only where an experiment passes them on unchanged', () => {
    const safe = { A: 16, B: '1.5f', C: 'unsigned int', D: '2.0', E: -3, F: 'float4' };
    const unsafe = { G: '7/2', H: '010', I: '1e3', J: 'A+1', K: '0x80000000', 'L(x)': 'x', M: '[1,2]', N: '2^10' };
    expect(safeDefines(Object.entries({ ...safe, ...unsafe }).map(([name, value]) => [name, String(value)]))).toEqual(
      safe,
    );
  });
});

describe("the layer's messages", () => {
  test('anything else is null, and so is one that is cut short', () => {
    const line = JSON.stringify({ is: 'kernel', build: 1, name: Buffer.from('é"').toString('hex'), length: 0 });
    expect(parseMessage(line)).toEqual({ is: 'kernel', build: 1, name: 'é"', length: 0 });
    const others = fc.oneof(
      fc.json(),
      fc.string(),
      fc.nat(line.length - 1).map((length) => line.slice(0, length)),
    );
    fc.assert(
      fc.property(others, (text) => parseMessage(text) === null),
      seeded,
    );
  });

  test.runIf(process.platform === 'linux')('arrive whole, however they are split', async () => {
    const folder = mkdtempSync('/tmp/weir-');
    let received;
    const stop = await listen(join(folder, 's'), async (_, body) => ({
      id: (received = await buffer(body)).length + 1,
    }));
    const property = fc.asyncProperty(
      fc.uint8Array({ maxLength: 200 }),
      fc.integer({ min: 1, max: 99 }),
      async (body, step) => {
        const bytes = Buffer.concat([
          Buffer.from(`{"is":"before","kernel":2,"argument":0,"length":${body.length}}\n`),
          body,
        ]);
        const socket = connect(join(folder, 's'));
        const answer = once(socket, 'data');
        for (let at = 0; at < bytes.length; at += step) {
          socket.write(bytes.subarray(at, at + step));
          await new Promise(setImmediate);
        }
        expect((await answer)[0].readUInt32LE()).toBe(body.length + 1);
        expect(received).toEqual(Buffer.from(body));
      },
    );
    await fc.assert(property, { ...seeded, numRuns: 40 }).finally(stop);
    rmSync(folder, { recursive: true });
  });
});

test.runIf(process.platform === 'linux')('the cause of each lost message is given', async () => {
  const [folder, causes] = [mkdtempSync('/tmp/weir-'), []];
  const stop = await listen(
    join(folder, 's'),
    () => Promise.reject(new Error('A bug.')),
    (cause) => causes.push(cause),
  );
  for (const text of ['{"is":"new"}\n', '{"is":"en', '{"is":"end","kernel":2,"status":0,"length":0}\n'])
    await once(connect(join(folder, 's')).end(text).resume(), 'close');
  await stop();
  rmSync(folder, { recursive: true });
  expect(causes).toEqual([expect.stringMatching(/cannot read it.*new/), 'It was cut short.', 'A bug.']);
});

describe('a build', () => {
  test('from SPIR-V is refused with that reason, also when it is linked with source', () => {
    expect(linkedBuild([build('int f();'), build('', '', [], 'il')], '').refusal).toContain('SPIR-V');
  });

  test('keeps every header inside its folder, and each include finds its own', () => {
    const part = fc.constantFrom('..', 'a', 'A', 'aux', 'include', 'source.cl', 'é ü');
    const name = fc.tuple(
      fc.constantFrom('', '/'),
      fc.array(part, { maxLength: 3 }),
      fc.constantFrom('x.h', 'X.h', 'y.h'),
    );
    const names = fc.uniqueArray(
      name.map(([root, folders, file]) => root + [...folders, file].join('/')),
      {
        selector: (each) => join('/weir-capture', each.startsWith('/') ? `..${each}` : each),
        minLength: 1,
      },
    );
    fc.assert(
      fc.property(names, (all) => {
        const headers = all.map((each, at) => ({ name: each, text: `constant int v${at} = 0;` }));
        const { files, unit } = programOf(
          build(all.map((each) => `#include "${each}"\n`).join(''), '', headers),
          COMPILER,
        );
        expect(
          [...files.keys()].filter((path) => !/^(source\.cl$|include\/)/.test(path) || path.includes('..')),
        ).toEqual([]);
        const portable = [...files.keys()].map((path) => path.toLowerCase()).filter((path) => !path.includes('/aux/'));
        expect(new Set(portable).size).toBe(files.size);
        expect(unit.declarations.map((each) => each.name.text)).toEqual(all.map((_, at) => `v${at}`));
      }),
      seeded,
    );
  });
});

describe("a kernel's source tells", () => {
  const read = (body, before = '') => {
    const unit = likelyUnit(
      `${before}\nkernel void k(global int *n, global int *a, global int *b) { int i = get_global_id(0); ${body} }`,
      {},
    );
    const [kernel] = openclKernels(unit);
    return { kernel, unit, routines: routinesOf(kernel, unit) };
  };

  test.each([
    ['atomic_inc(&a[b[i]]); atomic_add(n, i);', {}],
    ['if (atomic_inc(n) == 99) a[0] = b[0];', {}],
    ['int at = atomic_inc(n); if (at < 9) a[at] = i; b[i] = i;', { a: 'order' }],
    ['a[i] = atomic_add(n, 1);', { a: 'order' }],
    ['a[i] = atomic_inc(n); b[i] = atomic_add(n + 1, i);', { a: 'order', b: 'values' }],
    ['int t = atomic_inc(n); a[i] = t * i;', { a: 'unsure' }],
    ['global int *p = a + 2 * atomic_inc(n); p[0] = i; *p = i;', { a: 'order' }],
    ['int at = atomic_inc(n); global int *p = a + at; *p = i;', { a: 'order' }],
    ['vstore2((int2)(i), atomic_inc(n), b);', { b: 'order' }],
    ['b[i] = atomic_xchg(&a[i % 4], i);', { a: 'unsure', b: 'unsure' }],
    ['int t = atomic_inc(n); a[t] = 2 * b[t];', { a: 'unsure' }],
    ['int t = atomic_inc(n); a[t] = t * t; b[t] = 7;', { a: 'unsure', b: 'unsure' }],
    ['int t = atomic_inc(n); if (b[t]) a[t] = i;', { a: 'unsure' }],
    ['for (int t = next(n); t < 99; t = next(n)) vstore2(vload2(t, b), t, a);', { a: 'unsure' }],
    ['int t = atomic_add(n, 64), l = get_local_id(0); a[t + l] = l;', { a: 'unsure' }],
    ['int t = atomic_inc(n); int v = b[t]; if (v) a[atomic_inc(n + 1)] = v;', { a: 'order' }],
    ['int t = atomic_inc(n); a[t] = twice(i); b[i] = twice(t) * 0 ? 1 : 2;', { a: 'order', b: 'unsure' }],
    ['a[twice(atomic_inc(n))] = i; b[twice(i)] = i;', { a: 'order' }],
    ['a[i] = 1; a[1024 + atomic_inc(n)] = i;', { a: 'unsure' }],
    ['a[i] = atomic_add(&n[i], b[i]);', { a: 'unsure' }],
    ['a[9 * b[i] + atomic_inc(&n[b[i]])] = i;', { a: 'unsure' }],
    [
      'local int kept[64], count, base; int l = get_local_id(0); kept[atomic_inc(&count)] = b[i]; if (l == 0) base = atomic_add(n, count); a[base + l] = kept[l];',
      { a: 'order' },
    ],
    ['int h = i % 64; while (atomic_cmpxchg(a + h, 0, i + 1)) h++;', { a: 'unsure' }],
    ['b[next(n)] = i;', { b: 'order' }],
  ])('what the order of atomics changes in %s', (body, expected) => {
    const { routines } = read(
      body,
      'int next(global int *count) { return atomic_inc(count); } int twice(int x) { return 2 * x; }',
    );
    expect(Object.fromEntries(variationsOf('k', routines))).toEqual(expected);
  });

  test.each([
    ['float f = b[i]; a[i] = (int)i + (f > 0.5f);', {}],
    ['a[i] = (int)(x[i] > 0.5f); b[i] = (int)(x[i] < 0 ? 1 : 2);', {}],
    ['a[i] = (int)i * x[i]; b[i] = convert_int(as_uint(x[i]) + 0xe);', {}],
    ['Pair p; a[i] = (int)p.whole; b[i] = (int)p.part;', { b: 'rounded' }],
    ['real r = b[i]; int v = (unsigned int)-r; a[i] = v; b[i] = i;', { a: 'rounded' }],
    ['a[i] = level(x[i]); b[i] = (int)sqrt((float)i);', { a: 'rounded', b: 'rounded' }],
    ['vstore2(convert_int2_sat(vload2(i, x)), i, a);', { a: 'rounded' }],
    ['a[i] = b[(int)x[i]];', {}],
    ['atomic_inc(&a[(int)(x[i] * 16)]);', { a: 'unsure' }],
    ['a[i] = level(x[i]) << 8 | level(x[i + 1]);', { a: 'unsure' }],
  ])('which integers are made of floats in %s', (body, expected) => {
    const { routines, unit } = read(
      body,
      `typedef float real; typedef struct { int whole; real part; } Pair;
      constant float x[2] = {1, 2}; int level(float f) { return (int)(255 * f); }`,
    );
    expect(Object.fromEntries(roundingsOf('k', routines, unit))).toEqual(expected);
  });

  test('whether it, or a function that it calls, depends on its work-group', () => {
    const knows = (body) => {
      const { kernel, routines } = read(body, 'int lane(void) { if (1) { return get_local_id(0); } }');
      return knowsGroup(kernel, routines);
    };
    expect([knows('if (i) { a[i] = 1; }'), knows('a[i] = lane();')]).toEqual([false, true]);
  });
});

test('suggested work-groups divide the launch', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 3 }), (global) =>
      groupsFor({ global }).others.every((group) =>
        String(group)
          .split('x')
          .every((size, axis) => global[axis] % Number(size) === 0),
      ),
    ),
    seeded,
  );
});

test("a program's text stays text in the YAML", () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (text, plain) => {
      const spec = { description: text, defines: { X: plain }, args: { null: { file: `${text}\n` } } };
      expect(parse(yamlOf({ heading: [text], spec, comments: [[['args', 'null'], `${plain}\nkey: 1`]] }))).toEqual(
        spec,
      );
    }),
    seeded,
  );
});
