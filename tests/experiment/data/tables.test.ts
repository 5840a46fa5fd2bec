import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsOf } from '../../../app/arrays/files/table/rows.ts';
import { readTable } from '../../../app/arrays/files/table/table.ts';
import { InputError } from '../../../app/model/errors.ts';
import { tempHome } from '../../support/cli.ts';
import { bufferFrom } from './support.ts';

const SEEDED = { seed: 14, numRuns: 300 };
const read = (text, entry) => bufferFrom(tempHome(), 't.csv', text, entry);
const inMemory = (text, step = text.length) => ({
  path: 't.csv',
  *pieces() {
    for (let at = 0; at < text.length; at += step) yield text.slice(at, at + step);
  },
});
const valuesOf = (table) => Array.from({ length: table.range.count }, (_, at) => table.read(at));

// prettier-ignore
test.each([
  ['a title and units', 'Run 7 of 2024,\n,\nx,y\n-,%\n1.5,2\n3,4\n,\n', {}, [[1.5, 2], [3, 4]]],
  ['a unit left empty', 'x,y,z\n,m,m\n1.5,2,3\n', {}, [[1.5, 2, 3]]],
  ['details above the headings', 'Samples,2\nGain,1.5\n\nx,y\n1.5,2\n3,4', {}, [[1.5, 2], [3, 4]]],
  ['a title with a semicolon', 'Run 1; second try\n1.5,2.5\n3.5,4.5\n', {}, [[1.5, 2.5], [3.5, 4.5]]],
  ['a heading of two lines', '"x\n(mm)","y ""2"""\n1,2\n', {}, [[1, 2]]],
  ['a heading with a number', 'Sensor 2\n1.5\n2\n', {}, [1.5, 2]],
  ['a heading that looks like a missing value', 'EU,NA\n1,2\n', {}, [[1, 2]]],
  ['comments and a code fence', '```csv\n# it\'s "odd, 1\n1.5\n% 7\n2.5\n```\n', {}, [1.5, 2.5]],
  ['a Markdown table', '| x | y |\n|---|---|\n| 1 | 2 |\n', {}, [[1, 2]]],
  ['the line that names the delimiter', 'sep=,\n1,5\n2,25\n', {}, [[1, 5], [2, 25]]],
  ['aligned columns', '  1.5   -2\n 10.25  3D+2 \n\n 4 5\n', {}, [[1.5, -2], [10.25, 300], [4, 5]]],
  ['a tab after each comma', '1.5,\t2\n3,\t4\n', {}, [[1.5, 2], [3, 4]]],
  ['doubled carriage returns', '1\r\r\n2\r\r\n', {}, [1, 2]],
  ['empty columns', ',1.5,,2,\n,3,,4,\n', {}, [[1.5, 2], [3, 4]]],
  ['decimal commas', 'x;y\n1,250;2\n0,5;1.234,5\n7;2.000\n', {}, [[1.25, 2], [0.5, 1234.5], [7, 2000]]],
  ['quoted decimal commas', '"1,5"\n"2,25"\n', {}, [1.5, 2.25]],
  ['quoted thousands', 'x,y\n"1,000",2\n"1,234.5",3\n', {}, [[1000, 2], [1234.5, 3]]],
  ['typographic signs', "\u22121\u00a0234,5;1'000\n", {}, [[-1234.5, 1000]]],
  ['three decimals', '1.000\n2.500\n', {}, [1, 2.5]],
  ['special values', 'nan\n-Inf\nTRUE\n-0\n', {}, [NaN, -Infinity, 1, -0]],
  ['a column that starts at zero', '0\n0.5\n1\n', {}, [0, 0.5, 1]],
  ['row pointers', '0\n3\n7\n', {}, [0, 3, 7]],
  ['a matrix that counts', '0,1,2\n3,4,5\n', {}, [[0, 1, 2], [3, 4, 5]]],
  ['a matrix of hundreds', '100,200,300\n400,500,600\n', {}, [[100, 200, 300], [400, 500, 600]]],
  ['the index of pandas', ',x\n5,0.5\n9,1.5\n', {}, [0.5, 1.5]],
  ['the index of pandas, saved twice', 'Unnamed: 0,x\n0,0.5\n1,1.5\n', {}, [0.5, 1.5]],
  ['the index and the header of pandas', ',0,1\n0,0.5,1.5\n1,2.5,3.5\n', {}, [[0.5, 1.5], [2.5, 3.5]]],
  ['the row names of R', '"x" "y"\n"1" 0.5 7\n"2" 1.5 8\n', { columns: 'y' }, [7, 8]],
  ['the headings of savetxt', '# x y\n1 2\n3 4\n', { columns: 'y' }, [2, 4]],
  ['headings above units', 'name,X,x\n,m,s\nfoo,1,2\nbar,3,4,a note\n', { columns: ['x', 1] }, [[2, 1], [4, 3]]],
  ['pairs, for a kernel of integers', '1,5\n2,25\n', { type: 'int' }, [[1, 5], [2, 25]]],
  ['pairs, for a kernel of vectors', '1,500\n2,250\n', { type: 'float2' }, [[1, 500], [2, 250]]],
  ['pairs, with their shape', '1,5\n2,25\n', { shape: [2, 2] }, [[1, 5], [2, 25]]],
  ['the ends of long', '-9223372036854775808\n9007199254740993.0\n', { type: 'long' }, [-(2n ** 63n), 2n ** 53n + 1n]],
  ['the end of ulong', '18446744073709551615\n1e19\n', { type: 'ulong' }, [2n ** 64n - 1n, 10n ** 19n]],
])('a table is read with %s', (_, text, entry, rows) => {
  const shape = Array.isArray(rows[0]) ? [rows.length, rows[0].length] : [rows.length];
  expect(read(text, entry)).toEqual({ shape, values: rows.flat() });
});

test.each([
  ['1,5\n2,25\n', 'decimal: ","', { decimal: ',' }, [1.5, 2.25]],
  ['1,5\n2,25\n', 'delimiter: ","', { delimiter: ',' }, [1, 5, 2, 25]],
  ['weight\n1.234,5\n2,25\n', 'decimal: ","', { decimal: ',' }, [1234.5, 2.25]],
  ['2\n1,5\n', 'decimal: ","', { decimal: ',' }, [2, 1.5]],
  ['1,000\n12,500\n', 'thousands: ","', { thousands: ',' }, [1000, 12500]],
  ['1,234.5\n2,000.25\n', 'thousands: ","', { thousands: ',' }, [1234.5, 2000.25]],
  ['1,234,567\n950\n', 'thousands: ","', { thousands: ',' }, [1234567, 950]],
  ['1 000\n12 500\n', 'thousands: " "', { thousands: ' ' }, [1000, 12500]],
  ['x,y\n"1,000",2\n', 'thousands: ","', { thousands: ',' }, [1000, 2]],
  ['1.000;2.500\n', 'thousands: "."', { thousands: '.' }, [1000, 2500]],
  ['1.000;2.500\n', 'decimal: "."', { decimal: '.' }, [1, 2.5]],
  ['950\n2.500\n', 'thousands: "."', { thousands: '.' }, [950, 2500]],
  ['0,1\n0.25,0.5\n', 'header: 1', { header: 1 }, [0.25, 0.5]],
  ['0,1\n0.25,0.5\n', 'header: 0', { header: 0 }, [0, 1, 0.25, 0.5]],
  ['0,1,2\n7,8,9\n', 'header: 1', { header: true }, [7, 8, 9]],
  ['0\n0.25\n1.0\n', 'header: 1', { header: 1 }, [0.25, 1]],
  ['2021,2022\n0.5,1.5\n2.5,3.5\n', 'header: 1', { header: 1 }, [0.5, 1.5, 2.5, 3.5]],
  ['2\n0.5\n1.5\n', 'header: 1', { header: 1 }, [0.5, 1.5]],
  ['2 2\n0.5 1.5\n2.5 3.5\n', 'header: 1', { header: 1 }, [0.5, 1.5, 2.5, 3.5]],
  ['x,450\n1,2\n', 'header: 1', { header: 1 }, [1, 2]],
  ['2024 results\n1.5\n', 'header: 1', { header: 1 }, [1.5]],
  ['id,x\n1,0.5\n2,1.5\n', 'columns: [1]', { columns: [1] }, [0.5, 1.5]],
  ['x,y\n1,2\nend of file\n', 'footer', { footer: 1 }, [1, 2]],
])('%j is refused until it has %s', (text, remedy, keys, values) => {
  expect(() => read(text)).toThrow(remedy);
  expect(read(text, keys).values).toEqual(values);
});

test.each([
  ['0,0.5\n1,1.5\n2,2.5\n', 'columns: [1]', { columns: [1] }, [0.5, 1.5, 2.5]],
  ['x\n\n2.5\n', 'gaps: skip', { gaps: 'skip' }, [2.5]],
  ['1.5\n\n2.5\n', 'gaps: skip', { gaps: 'skip' }, [1.5, 2.5]],
  ['x,y\n1,2\n,\n3,4\n', 'gaps: skip', { gaps: 'skip' }, [1, 2, 3, 4]],
  ['0\n7\n3\n', 'header: 1', { header: 1 }, [7, 3]],
])('%j is read with a warning until it has %s', (text, remedy, keys, values) => {
  expect(read(text).warning).toContain(remedy);
  expect(read(text, keys)).toMatchObject({ values, warning: undefined });
});

test.each([
  ...['n/a', 'NA', 'null', '-', '?', '#N/A', '#DIV/0!', '""', '(1.5)', '1.5-', '$1.50', '1..5', '\uff11'].map(
    (value) => [`${value}\n2.5\n3.5\n`, {}, 't.csv:1:1'],
  ),
  ...['n/a', '-', '""', '1.5 kg', 'about 1.5', '1.5x'].map((value) => [`x\n${value}\n2.5\n`, {}, 't.csv:2:1']),
  ['n/a,n/a\n1.5,2\n', { shape: [2] }, 't.csv:1:1'],
  ['name,x\nfoo,n/a\nbar,2\n', { columns: 'x' }, 't.csv:2:2'],
  ['# note\n1,2\n#DIV/0!,4\n', {}, 't.csv:3:1'],
  ['"a\nb",c\n1,2\n3,oops\n', {}, 't.csv:4:2'],
  ['x,y\n1,\n', {}, /t.csv:2:2.*has no value/],
  ['1.5,,3\n4,5,6\n', {}, /t.csv:1:2.*has no value/],
  ['1.5,2,3\n4,5\n', {}, /t.csv:2:3.*has 2 columns, and line 1 has 3/],
  ['1.5 2 3\n4 6\n', { columns: 1 }, /t.csv:2:3.*has 2 columns/],
  ['x,y\n1,2\n1,234.5,6\n', { columns: 'y' }, /t.csv:3:3.*has 3 columns/],
  ['x,y\n1,5,2,5\n3,5,4,5\n', {}, 'If numbers hold commas'],
  ['weight\n1,5\n2,5\n', { columns: 'weight' }, 'a heading for each of the 2 columns'],
  ['name,x\nfoo,1\nbar,2\nTotal,3\n', { columns: 'x' }, 'footer: 1'],
  ['x,x\n1,2\n', { columns: 'x' }, 'by its number'],
  ['x,y\n1,2\n', { columns: 2 }, 'from 0 to 1'],
  ['0,5;2.5\n', {}, 'in one way'],
  ['1\n1e999\n', {}, 'too large'],
  ['x,y\n', {}, 'holds no numbers'],
  ['x\n'.repeat(5000), {}, 'first 1000 rows'],
  [`1\n${'7'.repeat(100_000)}\n`, {}, /t.csv:2:1.*at most/],
  ['1\n2.5\n', { type: 'int' }, /t.csv:2:1.*2.5, which an int cannot hold/],
  ['x,y\n1,256\n', { type: 'uchar' }, /t.csv:2:2.*256/],
  ['1\n-1\n', { type: 'uint' }, 'cannot hold'],
  ['1\nnan\n', { type: 'int' }, 'cannot hold'],
  ['9223372036854775808\n', { type: 'long' }, 'cannot hold'],
  ['1e39\n', { type: 'float' }, 'cannot hold'],
  ['70000\n', { type: 'half' }, 'cannot hold'],
  ['1,5\n2,25\n', { shape: [2] }, /but \[2\] is needed.*decimal: ","/s],
  ['1,2,3\n4,5,6\n', { shape: [3, 2] }, 'transposed'],
])('a faulty table is refused at its fault (%#)', (text, entry, message) => {
  expect(() => read(text, entry)).toThrow(message);
});

test.each(['utf8', 'utf16le', 'latin1'])('headings in %s choose columns', (encoding) => {
  const text = `${encoding === 'latin1' ? '' : '\ufeff'}Größe;n\r\n0,5;2\r\n`;
  expect(read(Buffer.from(text, encoding), { columns: 'größe' }).values).toEqual([0.5]);
});

test('a row of any length is read, and a fault far down is found', () => {
  const values = Array.from({ length: 70_000 }, (_, at) => at + 0.5);
  const row = values.join(',');
  const table = readTable(inMemory(`${row}\n${row}\n`, 5000), {});
  expect([table.shape, table.read(69_999), table.read(139_998)]).toEqual([[2, 70_000], 69_999.5, 69_998.5]);
  expect(() => readTable(inMemory(`${values.join('\n')}\n1,5\n`, 5000), {})).toThrow('t.csv:70001:2');
});

test('a table survives any usual way of saving it', async () => {
  const value = fc.oneof(fc.double({ noNaN: true, min: -1e30, max: 1e30 }), fc.integer());
  const saving = fc.record({
    rows: fc.array(fc.tuple(value, value), { minLength: 1 }),
    marks: fc.constantFrom(',.', ';.', ';,', '\t.', '\t,', ' .', '|.'),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    title: fc.constantFrom([], ['Run 3, again; 2024', ''], ['# 1, 2']),
    quote: fc.constantFrom('', '"'),
  });
  const property = fc.property(saving, ({ rows, marks: [delimiter, decimal], end, title, quote }) => {
    const cell = (each) => quote + String(each).replace('.', decimal) + quote;
    const all = [[0.5, 1], ...rows].map((row) => row.map((each) => each + 0));
    const lines = [['x', 'y'], ...all].map((row) => row.map(cell).join(delimiter));
    const table = readTable(inMemory([...(delimiter === ' ' ? [] : title), ...lines].join(end)), {});
    expect([table.shape, valuesOf(table)]).toEqual([[all.length, 2], all.flat().map((each) => each || 0)]);
  });
  await fc.assert(property, SEEDED);
});

test("a column in any country's notation is read right, or not at all", async () => {
  const column = fc.array(fc.integer({ min: -3e8, max: 3e8 }), { minLength: 1, maxLength: 6 });
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'sv-SE');
  const property = fc.property(column, locale, fc.boolean(), fc.boolean(), (cents, tag, useGrouping, isNamed) => {
    const values = cents.map((each) => each / 100);
    const format = new Intl.NumberFormat(tag, { useGrouping, minimumFractionDigits: 2 });
    let table;
    try {
      table = readTable(inMemory([...(isNamed ? ['x'] : []), ...values.map(format.format)].join('\n')), {});
    } catch (error) {
      return error instanceof InputError;
    }
    if (table.ambiguities.length === 0) expect(valuesOf(table)).toEqual(values);
  });
  await fc.assert(property, SEEDED);
});

test('cells are those of a standard CSV parser, wherever the text is cut', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1,"\n é'), maxLength: 6 }).map((text) => `x${text}x`);
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { minLength: 1 });
  const property = fc.property(rows, fc.integer({ min: 1000, max: 9000 }), (table, step) => {
    const quoted = (each) => (/[,"\n]/.test(each) ? `"${each.replaceAll('"', '""')}"` : each);
    const block = table.map((row) => `${row.map(quoted).join(',')}\r\n`).join('');
    const times = Math.ceil(45_000 / block.length);
    const cells = [...rowsOf(inMemory(block.repeat(times), step), ',')].map((row) => row.cells);
    const standard = parse(block, { relax_column_count: true });
    expect(JSON.stringify(cells)).toBe(JSON.stringify(Array(times).fill(standard).flat()));
  });
  await fc.assert(property, { ...SEEDED, numRuns: 20 });
});

test('any text gives a full table or a mistake that says so', async () => {
  const words = ['1', '0', '2.5', '1,000', '-', 'x', 'n/a', '"', '#', 'sep=', ...',,;|\t \r\n\n\n'];
  const text = fc.array(fc.constantFrom(...words), { maxLength: 20 }).map((picked) => picked.join(''));
  const small = fc.nat(2);
  const keys = fc.record(
    { header: small, footer: small, columns: small, decimal: fc.constant(',') },
    { requiredKeys: [] },
  );
  const property = fc.property(text, keys, (written, given) => {
    try {
      const table = readTable(inMemory(written), given);
      return table.shape.every((extent) => Number.isInteger(extent) && extent > 0) && !valuesOf(table).some(isNaN);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 3000 });
});
