import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hash32 } from '../../app/arrays/random.ts';
import { ExperimentDocument } from '../../app/experiment/file/document.ts';
import { Mistake } from '../../app/model/experiments/mistake.ts';
import { checkout } from '../support/cli.ts';

test.each([
  ['args:\n\ta: 1', '3:1: YAML is indented with spaces'],
  ['args:\n  a: 1\n   b: 2', '4:4: This line is indented more than line 3'],
  ['args:\n    a: 1\n  b: 2', '4:3: This line is indented by 2'],
  ['steps:\n  - kernel: a\n   global: [4]', '4:4: This line is indented by 3'],
  ['global: [n]\nglobal: [m]', '3:1: The key global is given twice'],
  ['global: [n\nlocal: [4]', '2:9: This [ is never closed'],
  ['args:\n  a: { shape: [n, fill: random }', '3:15: This [ is never closed'],
  ['args:\n  a: { shape: [n]\n  b: 1', '3:6: This { is never closed'],
  ['global: [n]]', '2:12: This ] closes nothing'],
  ['name: "abc\nglobal: [n]', '2:7: This quote is never closed'],
  ['global:[n]\nlocal: [4]', '2:7: Put a space after this colon'],
  ['values:\n  n:512', '3:4: Put a space after this colon'],
  ['args:\n  a: { shape: [n], fill:random }', '3:24: Put a space after this colon'],
  ['global [n]\nlocal: [3]', '2:1: A colon is missing after global'],
  ['n = 4\nglobal: 3', '2:3: Write a colon'],
  ['args:\n  a: { shape: [n] fill: random }', '3:19: A comma is missing'],
  ['global: [1,,2]', '2:12: There is one comma too many'],
  ['args:\n  a: 1\n  - b', 'An item of a list stands among keys'],
  ['name: "c:\\k"', '2:10: In double quotes, a backslash'],
  ['expect: { b: a[i] * 2 }', '2:15: Inside [ ] or { }, put quotes'],
  ['description: a: b', '2:14: This line has a second ": "'],
  ['bytes: @3', '2:8: YAML gives @ a meaning'],
  ['global: n\nargs:\na: 1\nb: 2', '4:1: Indent a, so that it belongs to args'],
  ['args:\n  a: { shape n }', '3:8: A colon is missing after shape'],
  ['args:\n  a: { shape: max(n, 4) }', '3:22: Inside { }, a comma ends the value'],
  ['args:\n  a: { shape: n # all }\n  b: 2', '3:6: This { is never closed'],
  ['args: {\n  a: 1\n  b: 2\n}', 'A comma is missing'],
  ['steps:\n  -kernel: a\n   global: 4', '3:3: Put a space after this dash'],
  ['global: [n] // all\nlocal: 4', '2:13: A comment starts with #'],
  ['expect:\n  b: !a[i]', 'YAML gives ! a meaning'],
])('%j is refused with its cause', (text, cause) => {
  expect(() => new ExperimentDocument('e.yaml', `source: k.cl\n${text}\n`)).toThrow(cause);
});

test('any slip of one character gives a mistake within the file, or none', () => {
  const sound = readFileSync(join(checkout, 'examples/reduction/reduction.yaml'), 'utf8');
  const slips = ['', ...' \t\n:,[]{}"\'#-*&|'];
  for (let seed = 0; seed < 100; seed++) {
    const [at, slip] = [sound.length, slips.length].map((count, salt) => (hash32(seed, salt) >>> 0) % count);
    const text = sound.slice(0, at) + slips[slip] + sound.slice(at + 1);
    try {
      new ExperimentDocument('e.yaml', text);
    } catch (error) {
      expect(error).toBeInstanceOf(Mistake);
      expect(error.problems[0].line).toBeLessThanOrEqual(text.split('\n').length);
    }
  }
});
