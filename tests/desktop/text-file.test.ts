import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withLineEndsOf } from '../../app/main/editor/line-ends.ts';
import { firstUnencodable, readStored, textOf, writeLike } from '../../app/main/editor/text-file.ts';
import { writeFileAtomically } from '../../app/system/atomic-write.ts';
import { followEdits } from '../../renderer/state/editor/follow-edits.ts';
import { tempHome } from '../support/cli.ts';

const readEditable = (path) => textOf(readStored(path));
const writeEditable = (path, text) => writeLike(readStored(path), path, text);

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

test('an edit within a line changes no line end, and any text comes back as it was written', () => {
  const line = fc.tuple(fc.constantFrom('', 'a', 'b'), fc.constantFrom('\n', '\r\n', '\r'));
  const plain = (body) => body.replace(/\r\n?/g, '\n');
  fc.assert(
    fc.property(fc.array(line), fc.array(line), fc.nat(), (lines, others, at) => {
      const body = lines.map(([text, end], index) => text + index + end).join('');
      const edited = body.replace(String(at % (lines.length + 1)), '$&x');
      expect(withLineEndsOf(body, plain(edited))).toBe(edited);
      const text = plain(others.flat().join(''));
      expect(plain(withLineEndsOf(lines.flat().join(''), text))).toBe(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('any bytes are refused, or saved as they were read', () => {
  const path = fileOf('');
  const start = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  const byte = fc.oneof(fc.constantFrom(10, 13, 0xd8), fc.nat(255));
  fc.assert(
    fc.property(start, fc.array(byte), (first, rest) => {
      const bytes = Buffer.from([...first, ...rest]);
      writeFileSync(path, bytes);
      try {
        writeEditable(path, readEditable(path));
      } catch (error) {
        expect(error.message).toMatch(/^Cannot open .*: it is not text/);
      }
      expect(readFileSync(path)).toEqual(bytes);
    }),
    { seed: 1 },
  );
});

test('a character that the encoding lacks is named with its line', () => {
  const latin1 = readStored(fileOf(Buffer.from('é', 'latin1')));
  expect([firstUnencodable('é\n😀', latin1), firstUnencodable('éü', latin1)]).toEqual([
    { character: '😀', line: 2 },
    undefined,
  ]);
});

test.each([0o777, 0o664, 0o600])('mode %o outlasts saving, and removal', (mode) => {
  const path = fileOf('a\r\n');
  chmodSync(path, mode);
  const stored = writeEditable(path, 'b\n');
  expect(statSync(path).mode & 0o7777).toBe(mode);
  rmSync(path);
  writeLike(stored, path, 'c\n');
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o7777]).toEqual(['c\r\n', mode]);
});

test('a file keeps its owner', () => {
  const path = fileOf('a');
  if (process.getuid() === 0) chownSync(path, 1234, 5678);
  const { uid, gid } = statSync(path);
  writeEditable(path, 'b');
  writeFileAtomically(path, 'c');
  expect(statSync(path)).toMatchObject({ uid, gid });
});

test('links stay links, also when what they name was removed', () => {
  const path = fileOf('a long text');
  const [soft, hard] = [`${path}.soft`, `${path}.hard`];
  symlinkSync('kernel.cl', soft);
  linkSync(path, hard);
  const stored = writeEditable(soft, 'b');
  expect(readFileSync(hard, 'utf8')).toBe('b');
  rmSync(path);
  writeLike(stored, soft, 'c');
  expect([lstatSync(soft).isSymbolicLink(), readFileSync(path, 'utf8')]).toEqual([true, 'c']);
});

test('a read-only file, and a text that could not be opened again, are not written', () => {
  const path = fileOf('a');
  expect(() => writeEditable(path, 'a\n\0')).toThrow('line 2 holds a NUL');
  expect(() => writeEditable(path, 'é'.repeat(3 * 2 ** 20))).toThrow('more than 4');
  chmodSync(path, 0o444);
  expect(() => writeEditable(path, 'b')).toThrow('it is read-only');
  expect(readFileSync(path, 'utf8')).toBe('a');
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
