import { runInThisContext } from 'node:vm';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { translateOpenclC } from '../../app/backends/cuda/source/translate.ts';
import { constantValue } from '../../app/c/constant.ts';
import { preprocess } from '../../app/c/preprocess.ts';
import { SourceError, tokenize } from '../../app/c/tokens.ts';

const tokensOf = (text, options) => preprocess([{ file: 'k.cl', text }], options);
const wordsOf = (source, options) =>
  tokensOf(source, options)
    .map(({ text }) => text)
    .join(' ');

test.each([
  ['#define P_(a, b) a##b\n#define P(a, b) P_(a, b)\n#define N 4\nP(float, N) P_(float, N)', 'float4 floatN'],
  ['#define P(a, b, c) a##b##c\nP(, x, ) P(1, , 2) P(,,)', 'x 12'],
  ['#define x x + y\n#define y x\n#define f(a) a\nx f(x)', 'x + x x + x'],
  ['#define f(a) g\n#define g(b) [b]\nf(1)\n(f(f(2)))', '[ g ]'],
  ['#define CALL(f, ...) f(1, ##__VA_ARGS__)\nCALL(a) CALL(b, (2, 3), 4)', 'a ( 1 ) b ( 1 , ( 2 , 3 ) , 4 )'],
  ['#define S(a) #a\nS(p  +"q")', '"p +\\"q\\""'],
  ['#if __has_extension(x) || __has_include(<a/b.h>) || (1 and not 0)\nyes\n#endif', 'yes'],
  ['#define A (x)\n#define B(x) x\nA B', '( x ) B'],
  ['#if 0\n#if 1 /\n#error no\n#endif\n#elif defined(Q) || 2 << 1 == 4\nyes\n#else\nno\n#endif', 'yes'],
  ['\uFEFF#define A 1 \\\r\n + 2 /* one\r\ntwo */ + 3 // end\r\nA "//" __LINE__', '1 + 2 + 3 "//" 4'],
  ['#define N 4\n#pragma unroll N\n_Pragma("unroll N") for', '#pragma unroll 4 #pragma unroll 4 for'],
  ['#define F(a, b) a##b + \\\n b\nF(x, 1) F', 'x1 + 1 F'],
  ['#define A A + B\n#define B A\nA', 'A + A'],
  ['#define G(f, ...) f(__VA_ARGS__)\n#define H(a, b) b\nG(H, (1, 2), G(H, 3, 4))', '4'],
  ['#define N 3\n#if N * 2 > 6\na\n#elif defined(N) && !defined M\nb\n#else\nc\n#endif', 'b'],
  ["#if 0\n#if ?\nit's\n#else\n#error no\n#endif\n#endif\n#define X (1)\nX\n#undef X\nX", '( 1 ) X'],
  ['#if 256u > 128u && !(-1 < 0u) && true\nyes\n#endif', 'yes'],
  ['#define F(a, b) b a\nF(1,\n#ifdef X\n2\n#else\n#define Y 3\nY\n#endif\n)', '3 1'],
  ['__FILE__\n#define AT 40 "other.cl"\n#line AT\n\n__LINE__ __FILE__', '"k.cl" 41 "other.cl"'],
  ['#def\\\nine lo\\\nng short\nlong /\\\n/ gone', 'short'],
  ['#define S(a) #a\n#define UNROLL(n) _Pragma(S(unroll n))\nUNROLL(2)', '#pragma unroll 2'],
])('preprocesses %j', (source, expected) => expect(wordsOf(source)).toBe(expected));

test('each use of an argument has tokens of its own', () => {
  expect(new Set(tokensOf('#define TWICE(a) a a\nTWICE(x ? y : z)')).size).toBe(10);
});

test('a token of a macro has the place of its use, and an argument keeps its own', () => {
  const tokens = tokensOf('#define ONE 1\n#define NEXT(a) a + ONE\n#line 90\n  NEXT(\\\n x) y\\\nz /*\n*/ w');
  expect(tokens.map(({ text, place }) => `${text}@${place.line}:${place.column}`).join(' ')).toBe(
    'x@5:2 +@4:3 1@4:3 yz@5:5 w@7:4',
  );
});

const doubling = (body) => `#define D(a) E(a)\n#define E(a) ${body}\n${'D('.repeat(60)}x${')'.repeat(60)}`;

test.each([
  ['\n#if 1\n', 2, 'has no #endif'],
  ['#if 1\n#else\n#elif 1\n#endif', 3, 'comes after #else'],
  ['#define f(a) a\n\nf(1, 2)', 3, 'takes 1 argument, not 2'],
  ['#error unsupported: Not here.', 1, 'unsupported: Not here.'],
  ['\n#if 1 || 1 / 0\n#endif\n#if 1 % 0\n#endif', 4, 'divides by zero'],
  ['#if 1.5\n#endif', 1, 'constant whole number'],
  ['#include <absent.h>', 1, 'Cannot find the header <absent.h>'],
  [`#if ${'!'.repeat(300)}1\n#endif`, 1, 'nest at most 256'],
  [`#define f(a) a\n${'f('.repeat(600)}${')'.repeat(600)}`, 2, 'nest at most 500', 2_000_000],
  [doubling('a a'), 3, 'at most 10,000 tokens'],
  [doubling('a##a'), 3, 'at most 10,000 tokens'],
  [doubling('#a'), 3, 'at most 10,000 tokens'],
])('refuses a source and names the line: %#', (source, line, message, maxTokens = 10_000) => {
  expect(() => wordsOf(source, { maxTokens })).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), place: expect.objectContaining({ line }) }),
  );
});

test('a lenient reading passes over what only the compiler can judge', () => {
  const source =
    '#include <x.h>\n#define H(x) x\n#define HAS H(\n#if HAS\na\n#elif __has_include(<x.h>)\nb\n#else\n#error c\nH(d)';
  expect(wordsOf(source, { isLenient: true })).toBe('d');
});

test("conditions follow C's precedence", async () => {
  const operand = fc.integer({ min: -9, max: 9 });
  const step = fc.tuple(fc.constantFrom('+', '-', '*', '&', '|', '^', '<', '>=', '==', '!='), operand);
  await fc.assert(
    fc.property(operand, fc.array(step, { maxLength: 6 }), (first, steps) => {
      const text = [first, ...steps.flat()].join(' ');
      const tokens = tokenize(text);
      return Number(constantValue(tokens, tokens[0].place)) === Number(runInThisContext(text));
    }),
    { seed: 9 },
  );
});

test('any text is translated, or refused with its place', async () => {
  const pieces =
    `( ) { } [ ] , ; ? : . * = << # ## \n \n#define \n#if \n#endif \n#else f x xy lo 1 float4 typedef struct
    __kernel __local __constant __attribute__ __typeof__ reqd_work_group_size _Pragma defined ... void`.split(/ +/);
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }), (words) => {
      try {
        const tokens = tokensOf(words.join(' '));
        return translateOpenclC(tokens, new Set(tokens)).text.split('\n').length >= tokens.length;
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        return error.place.line >= 1;
      }
    }),
    { seed: 9, numRuns: 5000 },
  );
});
