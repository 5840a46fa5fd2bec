// Axes as fields of a C struct, and their values as C and C++ both read them.
import type { AxisValue, Params } from '../../model/workloads/workload.ts';

export interface Column {
  id: string;
  field: string;
  type: 'long long' | 'double' | 'const char *';
  /** Some winners lack the axis, so `has_FIELD` says which have it. */
  isOptional: boolean;
}

/** Octal escapes end after three digits, unlike hexadecimal ones. Two question marks could begin a trigraph. */
export function stringLiteral(text: string): string {
  const spelt = [...new TextEncoder().encode(text)].map((byte) => {
    const letter = String.fromCharCode(byte);
    if ('"\\?'.includes(letter)) return `\\${letter}`;
    return byte >= 32 && byte < 127 ? letter : `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return `"${spelt.join('')}"`;
}

/** ASCII letters and digits, with single underscores between them: C++ reserves double ones. */
export const identifierFrom = (text: string): string =>
  (
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/gi) ?? []
  ).join('_');

/** The prefix keeps a field apart from keywords, and from the macro that an axis such as TILE often is. */
export function columnsOf(rows: Params[], prefix: string): Column[] {
  const taken = new Set<string>();
  return [...new Set(rows.flatMap((row) => Object.keys(row)))].map((id) => {
    const stem = identifierFrom(`${prefix}_${id}`);
    let field = stem;
    for (let count = 2; taken.has(field); count++) field = `${stem}_${count}`;
    taken.add(field);
    const values = rows.filter((row) => Object.hasOwn(row, id)).map((row) => row[id]);
    const isNumeric = values.every((value) => typeof value === 'number');
    const type = values.every(Number.isSafeInteger) ? 'long long' : isNumeric ? 'double' : 'const char *';
    return { id, field, type, isOptional: values.length < rows.length };
  });
}

export const declarationOf = ({ type, field }: Column): string => `${type}${type.endsWith('*') ? '' : ' '}${field}`;

function literalOf(value: AxisValue | undefined, { type }: Column): string {
  if (type === 'const char *') return stringLiteral(String(value ?? ''));
  return type === 'double' ? Number(value ?? 0).toExponential() : String(value ?? 0);
}

export const fieldsOf = (column: Column): string[] => [
  `${declarationOf(column)};`,
  ...(column.isOptional ? [`int has_${column.field};`] : []),
];

/** In the order of `fieldsOf`. */
export function valuesOf(row: Params, column: Column): string[] {
  const has = Object.hasOwn(row, column.id);
  return [literalOf(has ? row[column.id] : undefined, column), ...(column.isOptional ? [String(Number(has))] : [])];
}
