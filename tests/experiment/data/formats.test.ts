import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import AdmZip from 'adm-zip';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatOf } from '../../../app/arrays/files/formats.ts';
import { npyInArchive } from '../../../app/arrays/files/npz.ts';
import { InputError } from '../../../app/model/errors.ts';
import { inspectExperiment } from '../../../app/workbench/experiments.ts';
import { tempHome } from '../../support/cli.ts';
import { npy, project, run, TWICE } from '../support.ts';
import { bufferFrom } from './support.ts';

const VALUES = [1.5, 2.5, 3.5, 4.5];
const floats = (values, shape = [values.length]) => npy('float', shape, Float32Array.from(values));
const raw = (values) => Buffer.from(Float32Array.from(values).buffer);
const read = (name, contents, entry) => bufferFrom(tempHome(), name, contents, { type: 'float', ...entry });

function zip(files, method = 8) {
  const archive = new AdmZip();
  for (const [name, bytes] of Object.entries(files)) archive.addFile(name, bytes).header.method = method;
  return archive.toBuffer();
}

test.each([
  ['.npy', floats(VALUES)],
  ['stored .npz', zip({ 'arr_0.npy': floats(VALUES) }, 0)],
  ['deflated .npz', zip({ 'b.npy': floats([0]), 'a.npy': floats(VALUES) })],
  ['text', '# made by hand, in a hurry\nweight\n1.5\n2.5\n3.5\n4.5'],
  ['UTF-16', Buffer.from(`\ufeff${VALUES.join('\r\n')}`, 'utf16le')],
])('%s is read under any name', (_, contents) => {
  for (const name of ['a.npy', 'a.npz', 'a.bin', 'a.dat', 'a.CSV', 'a'])
    expect(read(name, contents)).toEqual({ shape: [4], values: VALUES });
});

const record = Buffer.concat([Buffer.of(16, 0, 0, 0), raw(VALUES), Buffer.of(16, 0, 0, 0)]);

test.each([
  ['a.npy', raw(VALUES), {}, /not a NumPy file.*format: raw/],
  ['a.csv', raw(VALUES), {}, /named as a table.*format: raw/],
  ['a.bin', '', {}, 'is empty'],
  ['a.bin', raw(VALUES).subarray(1), {}, 'no whole number of float'],
  ['a.bin', raw(VALUES), { shape: [2] }, 'read as raw float'],
  ['a.dat', gzipSync(raw(VALUES)), {}, 'gzip'],
  ['a.dat', Buffer.from('\x89HDF\r\n\x1a\n', 'latin1'), {}, 'HDF5'],
  ['a.dat', record, {}, 'Fortran record'],
  ['a.dat', 'P5\n2 2\n255\n\x01\x02\x03\x04', {}, 'an image'],
  ['a.npy', 'version https://git-lfs.github.com/spec/v1\n', {}, 'git lfs pull'],
  ['a.dat', '1.5\nn/a\n3.5\n', {}, /a.dat:2:1.*read as a table/],
  ['a.dat', '<html>\nNot found\n</html>\n', {}, 'holds no numbers'],
  ['a.json', '[1.5, 2.5, 3.50]', {}, 'a.json:1:1'],
  ['a.dat', '1\n2\n', { type: 'uchar' }, /format: table.*format: raw/],
  ['a.npy', floats(VALUES), { columns: 0 }, 'columns does not apply'],
  ['a.csv', '1\n', { array: 'a' }, 'array does not apply'],
  ['a.npy', floats(VALUES), { type: 'int' }, '1.5, which an int cannot hold'],
  ['a.npz', zip({ 'x.npy': floats([0]), 'y.npy': floats([0]) }), {}, /x, y.*array: NAME/],
  ['a.npz', zip({ 'first.npy': floats([0]) }), { array: 'frist' }, 'Did you mean "first"'],
  ['a.npz', zip({ 'a.npy': floats(VALUES) }).subarray(0, -30), {}, 'damaged or truncated'],
  ['a.npz', zip({ 'a.npy': floats(VALUES).subarray(0, -1) }), {}, /Array a of .* is truncated/],
  ['a.csv', zip({ 'xl/workbook.xml': Buffer.from('<x/>') }), {}, 'a spreadsheet'],
])('%s is refused by name (%#)', (name, contents, entry, message) => {
  expect(() => read(name, contents, entry)).toThrow(message);
});

test('format overrides what a file looks like', () => {
  expect(read('a.npy', raw(VALUES), { format: 'raw' }).values).toEqual(VALUES);
  expect(read('a.dat', '1\n2\n', { type: 'uchar', format: 'table' }).values).toEqual([1, 2]);
  expect(read('a.dat', '1\n2\n', { type: 'uchar', format: 'raw' }).values).toEqual([49, 10, 50, 10]);
});

test.each([
  ['a.wav', Buffer.from('RIFF\0\x01\x02\x03WAVE')],
  ['a.png', Buffer.from('\x89PNG\r\n\x1a\n', 'latin1')],
  ['a.gz', gzipSync('a')],
  ['a.zip', zip({ a: Buffer.from('a') })],
  ['a.txt', Buffer.from('Call me\nIshmael.')],
])('a buffer of bytes takes %s as it is', (name, bytes) => {
  expect(read(name, bytes, { type: 'uchar' }).values).toEqual([...bytes]);
});

test('a key for tables makes a table of text, also for a buffer of bytes', () => {
  expect(read('a.txt', 'name,x\nfoo,1\nbar,2\n', { type: 'uchar', columns: 'x' }).values).toEqual([1, 2]);
});

test('raw values stay raw, even where their bytes are printable', async () => {
  expect(read('book.dat', 'Call me\nIshmael.', { type: 'uchar' }).shape).toEqual([16]);
  const kinds = new Set();
  for (let step = 1; step <= 2000; step++) kinds.add(formatOf('a.bin', raw(Array(8).fill(step / 100))));
  expect([...kinds]).toEqual(['raw']);
  const values = fc.array(fc.float({ noNaN: true }), { minLength: 2 });
  await fc.assert(
    fc.property(values, (each) => formatOf('a.bin', raw(each)) === 'raw'),
    { seed: 15, numRuns: 1000 },
  );
});

test.each([
  [[4, 6], 'float', [24], true],
  [[24], 'float', [6, 4], true],
  [[4, 6], 'float', [4, 2, 3], true],
  [[2, 12], 'float4', [2, 3], true],
  [[8, 3], 'float3', undefined, true],
  [[4, 6], 'float', [6, 4], false],
  [[4, 6], 'float', [6, 2, 2], false],
  [[1, 4, 6], 'float', [6, 4], false],
  [[4, 6], 'float4', undefined, false],
  [[4, 6], 'float4', [2, 3], false],
  [[3, 8], 'float3', [8], false],
  [[3, 8], 'float3', undefined, false],
])('a file of shape %j fits %s of shape %j: %s', (held, type, shape, fits) => {
  const attempt = () => read('a.npy', floats([...Array(24).keys()], held), { type, shape }).values;
  if (fits) expect(attempt()).toContain(23);
  else expect(attempt).toThrow('slowest first');
});

test('sizes past the limits are refused unread', () => {
  const folder = tempHome();
  writeFileSync(join(folder, 'a.dat'), '1.5\n'.repeat(20_000));
  truncateSync(join(folder, 'a.dat'), 65 * 2 ** 20);
  expect(() => bufferFrom(folder, 'a.dat', null)).toThrow('the limit is 64');
  const archive = zip({ 'a.npy': floats(VALUES) });
  // The size that the archive's directory declares.
  archive.writeUInt32LE(2 ** 31, archive.indexOf('PK\x01\x02') + 24);
  expect(() => read('a.npz', archive)).toThrow('the limit is 1');
});

test('a damaged archive is refused as input, or gives the same array', async () => {
  const array = floats(VALUES);
  const archives = [0, 8].map((method) => zip({ 'a.npy': array }, method));
  const property = fc.property(fc.constantFrom(...archives), fc.nat(), fc.nat(255), (whole, at, byte) => {
    const damaged = Buffer.from(whole);
    damaged[at % whole.length] = byte;
    try {
      const { bytes } = npyInArchive(damaged, 'a.npz', undefined, 'a');
      return bytes.length === 0 || bytes.equals(array);
    } catch (error) {
      return error instanceof InputError;
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 1000 });
});

test('an input and its answer come from one archive, by name', async () => {
  const file = project({
    'e.yaml': `source: k.cl
values: { answer: [twice, thrice] }
global: [4]
args: { a: { file: d.npz }, b: { shape: [4] } }
expect: { b: { file: d.npz, array: answer } }`,
    'k.cl': TWICE,
    'd.npz': zip({ 'a.npy': floats(VALUES), 'twice.npy': floats([3, 5, 7, 9]), 'thrice.npy': floats([4, 7, 10, 13]) }),
  });
  const { results } = JSON.parse((await run(file)).stdout);
  expect(results.map(({ status }) => status)).toEqual(['ok', 'wrong']);
});

test.each([
  ['x,y\n1.5,2.5\n', 'cannot hold'],
  ['0,1\n0.5,2\n', 'may be a header'],
])('a Brook stream of structs refuses %j', (table, message) => {
  const file = project({
    'e.yaml': 'source: k.br\nargs: { a: { file: a.csv }, b: { shape: [1] } }',
    'k.br': 'struct P { float x; int n; };\nkernel void k(P a<>, out float b<>) { b = a.x; }',
    'a.csv': table,
  });
  expect(inspectExperiment(file).problems[0].message).toContain(message);
});

test('a doubt about a table is a warning beside the result, and structs need the type of their fields', async () => {
  const files = (entry) => ({
    'e.yaml': `source: k.cl\nglobal: [2]\nargs: { a: { file: a.csv${entry} }, b: { shape: [2] } }\nexpect: { b: "[4, 8][i]" }`,
    'k.cl': `typedef struct { float x, y; } P;
kernel void k(global const P *a, global float *b) { int i = get_global_id(0); b[i] = a[i].x + a[i].y; }`,
    'a.csv': '1.5,2.5\n,\n3.5,4.5\n',
  });
  const [typed, bare] = await Promise.all([', type: float', ''].map((entry) => run(project(files(entry)))));
  expect(typed.json.results[0]).toMatchObject({ status: 'ok', warnings: [expect.stringContaining('a.csv, line 2')] });
  expect(bare.json.results[0]).toMatchObject({ status: 'failed', message: expect.stringContaining('type: float') });
});
