import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEditable, writeEditable } from '../../app/main/editor/text-file.ts';
import { followEdits } from '../../renderer/views/editor/follow-edits.ts';
import { tempHome } from '../support/cli.ts';

function fileOf(bytes) {
  const path = join(tempHome(), 'kernel.cl');
  writeFileSync(path, bytes);
  return path;
}

test.each([
  ['plain UTF-8', (text) => Buffer.from(text)],
  ['a byte order mark and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('saving keeps %s', (_name, encode) => {
  const path = fileOf(encode('// café\nint a;\n'));
  expect(readEditable(path)).toBe('// café\nint a;\n');
  writeEditable(path, '// café\nint b;\nint a;');
  expect(readFileSync(path)).toEqual(encode('// café\nint b;\nint a;'));
});

test('in a file of mixed line ends, unedited lines keep theirs', () => {
  const path = fileOf('a\r\nb\nc\r\nd\r\n');
  writeEditable(path, 'new\na\nb\nd\n');
  expect(readFileSync(path, 'utf8')).toBe('new\r\na\r\nb\nd\r\n');
});

test('a binary file is refused', () => {
  expect(() => readEditable(fileOf(Buffer.from([1, 0, 2])))).toThrow('it is not text');
});

test('a remark follows its line, and goes when that line is edited', () => {
  const remarks = [1, 2, 3].map((line) => ({ line, message: `was ${line}` }));
  expect(followEdits(remarks, 'a\nb\nc', 'new\na\nB\nc')).toEqual([
    { line: 2, message: 'was 1' },
    { line: 4, message: 'was 3' },
  ]);
});
