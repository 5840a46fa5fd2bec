// An array of structs in the Outputs view: one field as a picture, or all of them as a table.
import { elementBytes, product } from '../../arrays/elements.ts';
import { isReal, readerOf } from '../../arrays/numbers.ts';
import { largestSize } from '../../arrays/sizes.ts';
import type { ExactNpyArray } from '../../arrays/files/npy.ts';
import { gather } from '../../arrays/structs/columns.ts';
import { fieldsOf, lanesIn, placeOf, type Field, type StructType } from '../../arrays/structs/layout.ts';
import type { OutputPage, OutputView } from '../../model/results/outputs.ts';
import { gapBetween, outputPage, pageOf, VALUES_PAGE } from '../../present/output-page.ts';

const MOST_COLUMNS = 32;

export interface Structs {
  extents: number[];
  fields: Field[];
  /** The field to show unless one is chosen. */
  first: Field;
  /** A field's numbers in the structs from `start` up to `end`. */
  read(field: Field, start: number, end: number): (index: number) => number | bigint;
}

export function structsIn({ shape, data }: ExactNpyArray, struct: StructType): Structs {
  const fields = fieldsOf(struct);
  return {
    extents: shape.slice(0, -1),
    fields,
    first: fields[0],
    read: (field, start, end) =>
      readerOf(field.type, gather(data.subarray(start * struct.bytes, end * struct.bytes), struct, field)),
  };
}

const countOf = ({ extents }: Structs): number => product(extents);

/** A file does not tell a vector from an array, so a last extent may be its components, with a fourth for three. */
function partnerOf({ name, offsets }: Field, fields: Field[]): Field | undefined {
  const lanes = fields.flatMap((field) =>
    name.startsWith(`${field.name}.`) ? lanesIn({ ...field, width: field.shape.at(-1) ?? 1 }) : [],
  );
  const found = [...fields, ...lanes].find((field) => field.name === name);
  if (!found || found.offsets.length === offsets.length) return found;
  return { ...found, offsets: found.offsets.filter((_, at) => at % 4 < 3) };
}

/** Of the fields that both have. It opens on the one that is furthest off, where an integer may not be off at all. */
export function differenceOf(output: Structs, expected: Structs): Structs | null {
  const partners = new Map(expected.fields.map((field) => [field, partnerOf(field, output.fields)]));
  const fields = expected.fields.filter((field) => partners.get(field));
  const read: Structs['read'] = (field, start, end) => {
    const [own, other] = [output.read(partners.get(field) ?? field, start, end), expected.read(field, start, end)];
    return (index) => gapBetween(own(index), other(index));
  };
  const count = countOf(output);
  const errors = fields.map((field) => {
    const [gap, length] = [read(field, 0, count), count * field.offsets.length];
    let largest = 0;
    for (let at = 0; at < length; at++) largest = Math.max(largest, Number(gap(at)));
    if (largest === 0 || Number.isNaN(largest) || !isReal(field.type)) return largest === 0 ? 0 : Infinity;
    // A double is held to more digits.
    return (largest / largestSize(expected.read(field, 0, count), length)) ** (4 / elementBytes(field.type));
  });
  return fields.length > 0 ? { ...output, fields, read, first: fields[errors.indexOf(Math.max(...errors))] } : null;
}

/** Each number of a struct is a column. */
function tableOf(structs: Structs, view: OutputView): OutputPage {
  const scalars = structs.fields.flatMap((field) => field.offsets.map((_, at) => ({ field, at })));
  const count = countOf(structs);
  const [rows, columns] = [
    pageOf(count, view.row, VALUES_PAGE.rows),
    pageOf(scalars.length, view.column, MOST_COLUMNS),
  ];
  const shown = columns.map((column) => scalars[column]);
  const readers = new Map(shown.map(({ field }) => [field, structs.read(field, rows[0], rows[0] + rows.length)]));
  return {
    ...{
      shape: structs.extents,
      planeCount: 1,
      componentCount: 1,
      isWrapped: false,
      statistics: null,
      nonFiniteCount: 0,
    },
    rowCount: count,
    columnCount: scalars.length,
    rows,
    columns,
    headings: shown.map(({ field, at }) => placeOf('', field, at).replace('[0].', '')),
    cells: rows.map((_, row) =>
      shown.map(({ field, at }) => Number(readers.get(field)?.(row * field.offsets.length + at))),
    ),
  };
}

export function structPage(structs: Structs, view: OutputView): OutputPage {
  if (view.mode === 'values') return tableOf(structs, view);
  const { fields, extents } = structs;
  const field = fields.find(({ name }) => name === view.field) ?? structs.first;
  const [count, componentCount] = [countOf(structs), field.offsets.length];
  const [read, component] = [structs.read(field, 0, count), Math.min(view.component, componentCount - 1)];
  const values = Float64Array.from({ length: count }, (_, at) => Number(read(at * componentCount + component)));
  return {
    ...outputPage([...extents, 1], values, view, true),
    shape: extents,
    componentCount,
    field: field.name,
    fields: fields.map(({ name, type, shape }) => ({
      id: name,
      label: `${name}: ${type}${shape.map((extent) => `[${extent}]`).join('')}`,
    })),
  };
}
