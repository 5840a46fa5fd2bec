import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { preprocess } from '../../app/c/preprocess.ts';
import { originsOf } from '../../app/model/line-map.ts';
import { Files } from '../../app/experiment/file/files.ts';
import { Assembler } from '../../app/experiment/source/assemble.ts';
import { project, run, TWICE } from './support.ts';

const GUARDS = {
  ifndef: (name, body) => `/* Licence */\n#ifndef ${name}_H\n#define ${name}_H\n${body}\n#endif // ${name}\n`,
  reserved: (name, body) => `#if !defined(__${name}__)\n#  define __${name}__ 1\n${body}\n#endif\n`,
  once: (_, body) => `#pragma once\n${body}\n`,
  partial: (name, body) => `#pragma OPENCL FP_CONTRACT ON\n#ifndef ${name}\n#define ${name}\n${body}\n#endif\n`,
};
const include = (name) => `#include "${name}.h"\n`;

function assembled(texts, macros = {}) {
  const edits = Object.fromEntries(Object.entries(texts).map(([name, text]) => [`/k/${name}`, text]));
  const source = { path: '/k/k.cl', place: { file: '/k/e.yaml', line: 1, column: 1 } };
  const assembler = new Assembler(Files.open('/k/e.yaml', edits), [source], []);
  return assembler.assemble({ scope: new Map(), floats: new Set() }, macros).text;
}

/** What a compiler would parse, each word with its place. */
function compiled(text, predefined = '') {
  const origins = originsOf(text);
  return preprocess([predefined, text].map((part) => ({ file: 'k', text: part })))
    .filter((token) => !token.text.startsWith('#'))
    .map(({ text, place: { line } }) => `${text}@${origins[line].file}:${origins[line].line}`);
}

test.each(Object.keys(GUARDS))('a header with a guard of the kind "%s" counts once', (kind) => {
  const text = assembled({ 'k.cl': include('big').repeat(300), 'big.h': GUARDS[kind]('BIG', 'x\n'.repeat(1000)) });
  expect(text.match(/^x$/gm)).toHaveLength(1000);
});

test.each(Object.keys(GUARDS))('15 diamonds on top of each other are read once with "%s"', (kind) => {
  const texts = {
    'k.cl': `#ifdef cl_khr_fp64\n${include('h0')}#endif\n${include('h0')}`,
    'h15.h': GUARDS[kind]('END', 'end'),
  };
  for (let at = 0; at < 15; at++) {
    texts[`h${at}.h`] = GUARDS[kind](`H${at}`, include(`l${at}`) + include(`r${at}`));
    for (const side of 'lr') texts[`${side}${at}.h`] = GUARDS[kind](`S${side}${at}`, include(`h${at + 1}`));
  }
  const text = assembled(texts);
  expect(text.match(/^end$/gm)).toHaveLength(2);
  expect([compiled(text).length, compiled(text, '#define cl_khr_fp64').length]).toEqual([1, 1]);
});

test('a header with no guard is read each time, and counts each time', () => {
  const table = `#define X a\n${include('t')}#undef X\n#define X b\n${include('t')}`;
  expect(compiled(assembled({ 'k.cl': table, 't.h': 'X' }))).toEqual(['a@t.h:1', 'b@t.h:1']);
  expect(() => assembled({ 'k.cl': include('t').repeat(300), 't.h': '\n'.repeat(1000) })).toThrow('200000 lines');
});

test('a cycle of headers with no conditional on the way is cut where it closes', () => {
  const cycle = { 'a.h': `${include('b')}a`, 'b.h': `${include('a')}b` };
  for (const main of [include('a'), `#ifndef __VENDOR__\n${include('a')}#endif`])
    expect(compiled(assembled({ 'k.cl': main, ...cycle }))).toEqual(['b@b.h:2', 'a@a.h:2']);
});

test('a cycle through a conditional is followed, as far as headers may nest', () => {
  const twice = `#ifdef ONCE\n#define TWICE\n#endif\n#undef ONCE\n#define ONCE 2\n#ifndef TWICE\n${include('b')}#endif\na`;
  expect(compiled(assembled({ 'k.cl': include('a'), 'a.h': twice, 'b.h': include('a') }))).toHaveLength(2);
  const endless = assembled({ 'k.cl': include('t'), 't.h': `#if 1\n${include('t')}#endif` });
  expect(() => compiled(endless)).toThrow(/32 deep. t.h includes itself/);
});

test('comments that run into and out of an include stay whole', () => {
  const text = assembled({ 'k.cl': '/* a\n*/ #include "t.h" /* b\nc */\nd', 't.h': 't' });
  expect(compiled(text)).toEqual(['t@t.h:1', 'd@k.cl:4']);
});

test('any graph of guarded headers gives the words that a C compiler reads, each at its line', async () => {
  const conditions = [null, null, '__VENDOR__', '!defined(__VENDOR__)', 'MODE == 1', 'MODE != 1', '0'];
  const edge = fc.tuple(fc.nat(4), fc.constantFrom(...conditions));
  const header = fc.tuple(fc.constantFrom(...Object.keys(GUARDS)), fc.array(edge, { maxLength: 3 }));
  const graph = fc.array(header, { minLength: 5, maxLength: 5 });
  const property = fc.property(graph, fc.boolean(), fc.nat(1), (headers, isVendor, mode) => {
    const texts = { 'k.cl': include('h0') + include('h1') };
    headers.forEach(([kind, edges], at) => {
      const lines = edges.map(([to, when]) => (when ? `#if ${when}\n${include(`h${to}`)}#endif\n` : include(`h${to}`)));
      texts[`h${at}.h`] = GUARDS[kind](`G${at}`, `open${at}\n${lines.join('')}close${at}`);
    });
    const holds = [true, true, isVendor, !isVendor, mode === 1, mode !== 1, false];
    const [expected, seen] = [[], new Set()];
    const say = (word, file) => expected.push(`${word}@${file}:${texts[file].split('\n').indexOf(word) + 1}`);
    const visit = (at) => {
      if (seen.has(at)) return;
      seen.add(at);
      say(`open${at}`, `h${at}.h`);
      for (const [to, when] of headers[at][1]) if (holds[conditions.indexOf(when)]) visit(to);
      say(`close${at}`, `h${at}.h`);
    };
    [0, 1].forEach(visit);
    const predefined = `#define MODE ${mode}\n${isVendor ? '#define __VENDOR__ 1' : ''}`;
    expect(compiled(assembled(texts, { MODE: String(mode) }), predefined)).toEqual(expected);
  });
  await fc.assert(property, { seed: 8, numRuns: 150 });
});

test('a header is read again once its guard is undefined', () => {
  const texts = { 'k.cl': `${include('t')}#undef T_H\n${include('t')}`, 't.h': GUARDS.ifndef('T', 't') };
  expect(compiled(assembled(texts))).toEqual(['t@t.h:4', 't@t.h:4']);
});

test('a condition nested past all reason is left to the compiler', () => {
  expect(assembled({ 'k.cl': `#if ${'('.repeat(9000)}1${')'.repeat(9000)}\nx\n#endif` })).toContain('\nx\n');
});

test('conditionals nest 256 deep', () => {
  expect(() => assembled({ 'k.cl': '#if 1\n'.repeat(300) })).toThrow(/k.cl:257:1.*256 deep/);
});

test('a build error after headers that include each other names its line', async () => {
  const { json } = await run(
    project({
      'e.yaml': 'source: k.cl\nglobal: 64\nargs: { a: { shape: 64 }, b: { shape: 64 } }',
      'k.cl': `${include('a')}${include('b')}${include('a')}${TWICE.replace('2 *', 'B * oops *')}`,
      'a.h': GUARDS.ifndef('A', include('b')),
      'b.h': GUARDS.once('B', `${include('a')}enum { B = 2 };`),
    }),
  );
  expect(json.results[0]).toMatchObject({ status: 'build-failed', message: expect.stringMatching(/k.cl:6:14.*oops/) });
});
