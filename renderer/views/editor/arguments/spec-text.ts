import { parse, stringify } from 'yaml';
import type { ArgumentSpec } from '../../../../app/model/experiment.ts';

export type Fields = Record<string, ArgumentSpec>;

export function isFields(spec: ArgumentSpec | null): spec is Fields {
  return typeof spec === 'object' && spec !== null && !Array.isArray(spec);
}

/** As it would stand in the file, on one line. */
export function textOf(spec: ArgumentSpec | null | undefined): string {
  if (spec === null || spec === undefined) return '';
  if (typeof spec !== 'object') return String(spec);
  return stringify(spec, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim();
}

/** An expression may hold commas and colons, so only what starts with a bracket is read as YAML. */
export function specOf(typed: string): ArgumentSpec {
  const text = typed.trim();
  if (/^[[{]/.test(text)) return parse(text) as ArgumentSpec;
  return String(Number(text)) === text ? Number(text) : text;
}

export function shapeText(spec: ArgumentSpec | undefined): string {
  return [spec ?? []].flat().map(textOf).join(', ');
}

/** `h, max(w, 4)` has two extents. */
export function shapeOf(typed: string): ArgumentSpec[] {
  const extents = [''];
  let depth = 0;
  for (const character of typed.trim().replace(/^\[(.*)\]$/, '$1')) {
    depth += Number('(['.includes(character)) - Number(')]'.includes(character));
    if (character === ',' && depth === 0) extents.push('');
    else extents[extents.length - 1] += character;
  }
  return extents.filter((extent) => extent.trim()).map(specOf);
}
