import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodingOfHead, HEAD_BYTES } from '../../app/arrays/files/formats.ts';
import { readStored, textOf, writeLike } from '../../app/main/editor/text-file.ts';
import { readTextFile } from '../../app/system/read-text.ts';
import { tempHome } from '../support/cli.ts';

/** As a run and as the editor read it. */
function readings(folder, bytes) {
  const path = join(folder, 'k.cl');
  writeFileSync(path, bytes);
  return [readTextFile(path, 2 ** 22), textOf(readStored(path))];
}

test('Unicode text is never taken for anything else, however short', () => {
  const folder = tempHome();
  const text = fc.string({ unit: fc.constantFrom(...'BMZa1 ,\néßµ°€π語😀'), maxLength: 8 });
  const encode = fc.constantFrom(
    (each) => Buffer.from(each),
    (each) => Buffer.from(`\ufeff${each}`),
    (each) => Buffer.from(`\ufeff${each}`, 'utf16le'),
    (each) => Buffer.from(`\ufeff${each}`, 'utf16le').swap16(),
  );
  const property = fc.property(text, encode, (each, bytesOf) => {
    expect(readings(folder, bytesOf(each))).toEqual([each, each]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['Latin-1 at the very end', '// caf\xe9', '// café'],
  ['Windows-1252', '// \x93\x80 5\x94 \x81\n', '// “€ 5” \x81\n'],
])('%s is read, also far down a file', (_, written, text) => {
  for (const code of ['', 'int a;\n'.repeat(50_000)])
    expect(readings(tempHome(), Buffer.from(code + written, 'latin1'))).toEqual([code + text, code + text]);
});

test('Latin-1 after the mark of UTF-8 opens, and the editor keeps both', () => {
  const path = join(tempHome(), 'k.cl');
  const bytes = (code) => Buffer.from(`\xef\xbb\xbf${code} // caf\xe9`, 'latin1');
  writeFileSync(path, bytes('int a;'));
  expect([readTextFile(path), textOf(readStored(path))]).toEqual(['int a; // caf\ufffd', 'int a; // café']);
  writeLike(readStored(path), path, 'int b; // café');
  expect(readFileSync(path)).toEqual(bytes('int b;'));
});

test('a table whose head ends inside a character is still UTF-8', () => {
  const head = Buffer.from('−1\n'.repeat(HEAD_BYTES)).subarray(0, HEAD_BYTES);
  expect([head.at(-1), encodingOfHead(head)]).toEqual([0xe2, 'utf-8']);
});

test('UTF-8 is read where its first accent is far down', () => {
  const text = `${'int a;\n'.repeat(50_000)}// café`;
  expect(readings(tempHome(), text)).toEqual([text, text]);
});
