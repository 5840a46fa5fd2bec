import { runInThisContext } from 'node:vm';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { constantValue } from '../../app/backends/cuda/source/constant.ts';
import { preprocess } from '../../app/backends/cuda/source/preprocess.ts';
import { SourceError, tokenLines } from '../../app/backends/cuda/source/tokens.ts';
import { translateOpenclC } from '../../app/backends/cuda/source/translate.ts';

const wordsOf = (source) =>
  preprocess(source, '')
    .map(({ text }) => text)
    .join(' ');

test.each([
  ['#define P_(a, b) a##b\n#define P(a, b) P_(a, b)\n#define N 4\nP(float, N) P_(float, N)', 'float4 floatN'],
  ['#define P(a, b, c) a##b##c\nP(, x, ) P(1, , 2) P(,,)', 'x 12'],
  ['#define x x + y\n#define y x\n#define f(a) a\nx f(x)', 'x + x x + x'],
  ['#define f(a) g\n#define g(b) [b]\nf(1)\n(f(f(2)))', '[ g ]'],
  ['#define CALL(f, ...) f(1, ##__VA_ARGS__)\nCALL(a) CALL(b, (2, 3), 4)', 'a ( 1 ) b ( 1 , ( 2 , 3 ) , 4 )'],
  ['#define S(a) #a\nS(p  +"q")', '"p +\\"q\\""'],
  ['#define A (x)\n#define B(x) x\nA B', '( x ) B'],
  ['#if 0\n#if 1 /\n#error no\n#endif\n#elif defined(Q) || 2 << 1 == 4\nyes\n#else\nno\n#endif', 'yes'],
  ['\uFEFF#define A 1 \\\r\n + 2 /* one\r\ntwo */ + 3 // end\r\nA "//" __LINE__', '1 + 2 + 3 "//" 4'],
  ['#define N 4\n#pragma unroll N\n_Pragma("unroll N") for', '#pragma unroll 4 #pragma unroll 4 for'],
])('preprocesses %j', (source, expected) => expect(wordsOf(source)).toBe(expected));

test.each([
  ['\n#if 1\n', 2, 'lacks its #endif'],
  ['#define f(a) a\n\nf(1, 2)', 3, 'takes 1 argument, not 2'],
  ['#error unsupported: Not here.', 1, 'unsupported: Not here.'],
  [`#define f(a) a\n${'f('.repeat(600)}${')'.repeat(600)}`, 2, 'may nest'],
])('refuses a source and names the line: %#', (source, line, message) => {
  expect(() => wordsOf(source)).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), token: expect.objectContaining({ line }) }),
  );
});

test("conditions follow C's precedence", async () => {
  const operand = fc.integer({ min: -9, max: 9 });
  const step = fc.tuple(fc.constantFrom('+', '-', '*', '&', '|', '^', '<', '>=', '==', '!='), operand);
  await fc.assert(
    fc.property(operand, fc.array(step, { maxLength: 6 }), (first, steps) => {
      const text = [first, ...steps.flat()].join(' ');
      const tokens = tokenLines(text).flat();
      return Number(constantValue(tokens, tokens[0])) === Number(runInThisContext(text));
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
        const tokens = preprocess(words.join(' '), '');
        return translateOpenclC(tokens, new Set(tokens)).text.split('\n').length >= tokens.length;
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        return error.token.line >= 1;
      }
    }),
    { seed: 9, numRuns: 5000 },
  );
});
