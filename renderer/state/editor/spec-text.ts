import { parseDocument, stringify, type Scalar } from 'yaml';
import type { ArgumentSpec } from '../../../app/model/experiments/experiment.ts';

export type Fields = Record<string, ArgumentSpec>;

export function isFields(spec: ArgumentSpec | null): spec is Fields {
  return typeof spec === 'object' && spec !== null && !Array.isArray(spec);
}

/** The context in which a value is written. */
export interface Style {
  isJson?: boolean;
  /** Between brackets, where a comma needs quotes. */
  isFlow?: boolean;
  isKey?: boolean;
  /** How the value that it replaces was written. */
  quotes?: Scalar.Type;
}

const JSON_LITERAL = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

/** As it would stand in the file, on one line. A number is spelt as it was typed. */
export function written(spec: ArgumentSpec, { isJson, isFlow, isKey, quotes }: Style): string {
  const inner = { isJson, isFlow: true };
  if (Array.isArray(spec)) return `[${spec.map((item) => written(item, inner)).join(', ')}]`;
  if (isFields(spec)) {
    const entries = Object.entries(spec).map(
      ([key, value]) => `${written(key, { ...inner, isKey: true })}: ${written(value, inner)}`,
    );
    return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
  }
  const text = String(spec);
  if (!isKey && JSON_LITERAL.test(text)) return text;
  if (isJson || text === '') return JSON.stringify(text);
  const defaultStringType = quotes === 'QUOTE_SINGLE' || quotes === 'QUOTE_DOUBLE' ? quotes : 'PLAIN';
  const options = { schema: 'failsafe', defaultStringType, blockQuote: false, lineWidth: 0 } as const;
  if (!isFlow) return stringify([text], options).trim().slice('- '.length);
  return stringify([text], { ...options, collectionStyle: 'flow' })
    .trim()
    .slice(1, -1)
    .trim();
}

/** The value as a form's one-line field shows it. */
export function textOf(spec: ArgumentSpec | null | undefined): string {
  if (spec === null || spec === undefined) return '';
  return typeof spec === 'object' ? written(spec, {}) : String(spec).trim().replaceAll('\n', ' ');
}

/**
 * An expression may hold commas and colons, so only what starts with a bracket is read as YAML.
 * What is not yet whole, such as `[1, 2`, is kept as the text that it is.
 */
export function specOf(typed: string): ArgumentSpec {
  const text = typed.trim();
  if (!/^[[{]/.test(text)) return text;
  const document = parseDocument(text, { schema: 'failsafe' });
  try {
    return document.errors.length > 0 ? text : (document.toJS({ reviver: (_, value) => value ?? '' }) as ArgumentSpec);
  } catch {
    // A `*` was taken for an alias.
    return text;
  }
}

export function shapeText(spec: ArgumentSpec | undefined): string {
  return [spec ?? []].flat().map(textOf).join(', ');
}

/** `h, max(w, 4)` has two extents, and `100,003` has one. */
export function shapeOf(typed: string): ArgumentSpec[] {
  const extents = [''];
  let depth = 0;
  const text = typed.replace(/\b[1-9]\d{0,2}(,\d{3})+\b/g, (digits) =>
    digits.includes(',0') ? digits.replaceAll(',', '') : digits,
  );
  for (const character of text.trim().replace(/^\[(.*)\]$/, '$1')) {
    depth += Number('(['.includes(character)) - Number(')]'.includes(character));
    if (character === ',' && depth === 0) extents.push('');
    else extents[extents.length - 1] += character;
  }
  return extents.filter((extent) => extent.trim()).map(specOf);
}

/** `8, 16` is a list, and so an axis. Null for an empty box. */
export function oneOrSeveral(typed: string): ArgumentSpec | null {
  const items = shapeOf(typed);
  return items.length > 1 || (items.length === 1 && typed.trim().startsWith('[')) ? items : (items[0] ?? null);
}
