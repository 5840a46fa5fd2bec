import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BrookError } from '../../app/brook/error.ts';
import { parseUnit } from '../../app/brook/parse/unit.ts';
import { tokenize } from '../../app/c/tokens.ts';
import { FIXED, GROUPS, PUSHES } from './dialects.ts';
import { CLASSICS, TYPES } from './programs.ts';
import { randomKernel } from './random-kernel.ts';

const parse = (text) => parseUnit([{ file: 'k.br', text }]);
const inKernel = (body) => `kernel void k(float a<>, float2 v<>, float g[][], out float c<>) { ${body} }`;

function failureOf(text) {
  try {
    return parse(text).refused[0]?.error;
  } catch (error) {
    if (error instanceof BrookError) return error;
    throw error;
  }
}

// The mark stands where the error must point.
test.each([
  [inKernel('c = @b;'), /Unknown name "b"/],
  [inKernel('c = a@\n c = a;'), /Expected ";"/],
  [inKernel('float4 t = @v;'), /Expected float4, but this is float2/],
  [inKernel('c = v[@2];'), /a number from 0 to 1/],
  [inKernel('c = a@[0];'), /Only a vector, or a gather/],
  [inKernel('push(@c);'), /c is not one/],
  [inKernel('c = @push(c);'), /statement of its own/],
  ['kernel void k(vout[@0] float c<>) {}', /at least 1/],
  ['kernel void k(vout[1] float @c[]) {}', /Write vout float c<>/],
  ['kernel void @k(float c_count, vout[1] float c<>) {}', /another name/],
  ['kernel void v(vout[1] float c<>) {}\nkernel void k(out float c<>) { @v(c); }', /has a vout/],
  ['kernel void d(out float c<>) { discard; }\nkernel void k(out float c<>) { @d(c); }', /discards/],
  ['reduce void r(float a<>, reduce float s<>) { @discard; }', /can discard/],
  ['kernel float f(float g[]) { return g[0]; }\nkernel void k(fixed g[], out float c<>) { c = f(@g); }', /as float g/],
  ['kernel void k(out float @c[][][][]) {}', /more than three dimensions/],
  [inKernel('c = v.@z;'), /float2 has no component z/],
  [inKernel('@a = 1;'), /a is an input stream, which is read-only/],
  [inKernel('float2 t; @t.xx = v;'), /cannot repeat/],
  [inKernel('c = (v @+ float3(1, 2, 3)).x;'), /different widths/],
  [inKernel('c = @float4(a, a).x;'), /takes 4 numbers, not 2/],
  [inKernel('c = (@(float3) v).x;'), /Expected float3, but this is float2/],
  [inKernel('c = @g[1];'), /takes 2 indices/],
  [inKernel('c = indexof(@g).x;'), /indexof takes a stream/],
  [inKernel('c = a @& 1;'), /takes integers/],
  [inKernel('c = @sqr(a);'), /Did you mean "sqrt"/],
  [inKernel('@k(a, v, g, c);'), /recursion/],
  [inKernel('@break;'), /no loop/],
  [inKernel('@switch (1) {}'), /switch is not supported/],
  [inKernel('@goto end;'), /goto is not supported/],
  [inKernel('float @*p;'), /pointer.* is not supported/],
  [inKernel('float t@[4];'), /local array is not supported/],
  [inKernel('@static float t;'), /"static" is not supported/],
  [inKernel('c = @sizeof(a);'), /sizeof is not supported/],
  [inKernel('@shared float4 lds[64];'), /shared array needs .*GroupSize/],
  [inKernel('@syncGroup();'), /syncGroup.* needs .*GroupSize/],
  ['typedef struct { float v@[3]; } S;\nkernel void k(S s<>, out float c<>) {}', /array in a struct is not supported/],
  ['reduce void r(float a<>, reduce float s<>) { s += @instance().x; }', /no position/],
  ['reduce void @r(int a<>, reduce float s<>) {}', /one type/],
  ['kernel void @k(out float a[], out float c<>) {}', /no other output/],
  ['kernel void s(out float a[]) {}\nkernel void k(out float a[]) { @s(a); }', /scatters/],
  [`float host(float x) { return x; }\n${inKernel('c = @host(a);')}`, /no host function/],
  [`#define BAD(x) (x + nothing)\n${inKernel('c = @BAD(a);')}`, /Unknown name "nothing"/],
  [`${inKernel('c = @g2(a);')} kernel float g2(float x) { return x; }`, /defined further down/],
  [`#include "gain.h"\n${inKernel('c = @GAIN;')}`, /header that was not found: gain.h/],
  ['@kernal void k(out float c<>) {}', /Did you mean "kernel"/],
  ['@__kernel void k(__global float *c) {}', /Name the file .cl/],
  ['kernel @k(out float c<>) {}', /needs a type/],
  ['kernel void k(out float c<@n>) {}', /Write c<>/],
  ['kernel void k(out float c<>) { if (c) {}\nint @main() {}', /"}" missing/],
  ['kernel void k(out float c<>) { if (c) {}\n@kernel void l() {}', /"}" missing/],
  ['#include "n.h"\nkernel void k(float g[@N], out float c<>) {}', /Unknown name "N".*n.h/],
  ['kernel void k(float g[@1.5], out float c<>) {}', /constant whole number/],
  ['\n@#ifdef X\n', /no #endif/],
  ['@/* open', /never ends/],
])('%s is refused at its place', (marked, message) => {
  const lines = marked.slice(0, marked.indexOf('@')).split('\n');
  expect(failureOf(marked.replace('@', ''))).toMatchObject({
    message: expect.stringMatching(message),
    place: { line: lines.length, column: lines.at(-1).length + 1 },
  });
});

test('host code is passed over', () => {
  const { kernels } = parse(`#include <stdio.h>
    #include "absent.h"
    typedef struct node { struct node *next; char name[8]; } Node;
    typedef int (*Callback)(void *);
    typedef unsigned int4 Quad;
    static void reduce(int kernel) { printf("kernel void no(out float c<>) { \\" é", '}', kernel); }
    kernel void later(Quad q<>, out float c<>);
    void kernel later(Quad q<>, out float c<>) { c = q.w; }
    Attribute[GroupSize(2 * 32, 1, 1)] kernel void grouped(out float c<>) { float2 p = {2, 0}; c = p.x.x; }
    int main() { float s<10, 10>; iter float i<9> = iter(0, 1); streamRead(s, data); later(s, s); }
    void reduce sum(float a<>, reduce float r) { r += a; }`);
  expect(kernels.map(({ name, kind, group }) => [name, kind, group])).toEqual([
    ['later', 'map', null],
    ['grouped', 'map', [64, 1, 1]],
    ['sum', 'reduce', null],
  ]);
});

test('a kernel with a mistake fails alone, with those that call it', () => {
  const { kernels, refused } = parse(`
    kernel void before(out float c<>) { c = 1; }
    kernel float lerp(float a, float b, float t) { goto end; }
    kernel void caller(out float c<>) { c = lerp(1, 2, 3); }
    reduce void header(half a<>; reduce half r<>) { r += a; }
    kernel void open(out float c<>) { if (c) {
    Attribute[GroupSize(8, 1, 1)] kernel void after(out float c<>) { c = instanceInGroup().x; }
    kernel void twice(out float c<>) {} kernel void twice(out int c<>) {}`);
  expect(kernels.map(({ name }) => name)).toEqual(['before', 'after']);
  expect(refused.map(({ name, error }) => [name, error.place.line])).toEqual([
    ['lerp', 3],
    ['caller', 3],
    ['header', 5],
    ['open', 7],
    ['twice', 8],
  ]);
});

test("a source's own fixed replaces Brook's", () => {
  const { kernels } = parse('typedef int fixed; kernel void k(out fixed c<>) { float fixed2 = 1; c = fixed2; }');
  expect(kernels[0].parameters[0].type).toEqual({ kind: 'vector', scalar: 'int', width: 1 });
});

const doubling = (count, first, next) => [first, ...Array.from({ length: count }, (_, at) => next(at))].join('\n');

test.each([
  ['brackets', inKernel(`c = ${'('.repeat(9000)}a;`), /nest at most/],
  ['blocks', inKernel('{'.repeat(9000)), /nest at most/],
  ['a chain', inKernel(`c = a${' + a'.repeat(9000)};`), /at most 500 operators/],
  [
    'macros',
    `${doubling(40, '#define M0 x', (at) => `#define M${at + 1} M${at} M${at}`)}\nM40`,
    /at most 500,000 tokens/,
  ],
  [
    'calls',
    doubling(40, 'kernel int f0() { return 1; }', (at) => `kernel int f${at + 1}() { return f${at}() + f${at}(); }`),
    /inlined/,
  ],
])('too much of %s is refused', (_, text, message) => expect(failureOf(text).message).toMatch(message));

test('every random kernel is well typed', () =>
  fc.assert(
    fc.property(fc.nat(), (seed) => void expect(failureOf(randomKernel(seed).source)).toBeUndefined()),
    { seed: 6, numRuns: 200 },
  ));

test('a damaged source parses, or is refused with a place', () => {
  const words = tokenize([TYPES, CLASSICS, PUSHES, FIXED, GROUPS].map(({ source }) => source).join(' '), '').map(
    ({ text }) => text,
  );
  const extras = [
    '\n#define',
    '\n#if',
    '\n#else',
    '\n#endif',
    '\n',
    '##',
    '"',
    "'",
    '\\',
    '1e',
    '0x',
    'é',
    '\0',
    'constructor',
    '__proto__',
  ];
  const edits = fc.array(
    fc.tuple(fc.nat(words.length), fc.nat(2), fc.array(fc.constantFrom(...words, ...extras), { maxLength: 2 })),
    { minLength: 1, maxLength: 3 },
  );
  return fc.assert(
    fc.property(edits, (changes) => {
      const text = changes.reduce((all, [at, removed, added]) => all.toSpliced(at, removed, ...added), words).join(' ');
      expect(failureOf(text)?.place.line ?? 1).toBeLessThanOrEqual(text.split('\n').length);
    }),
    { seed: 6, numRuns: 500 },
  );
});
