// Reads and changes single values of an experiment file. Printing a parsed document would restyle all of it.
import { isAlias, isCollection, isMap, isScalar, isSeq, parseDocument, type Document, type ParsedNode } from 'yaml';
import type { ArgumentSpec } from '../../../app/model/experiments/experiment.ts';
import { isFields, type Fields } from './spec-text.ts';
import { YamlText, type Collection } from './yaml-text.ts';

const MOST_STEPS = 1000;

/** Null is no value: an entry that is left out. */
type Value = ArgumentSpec | null;
export type Keys = string[];

/** Null for a text with a syntax error. Every scalar stays a string, so `2.50` and `0x10` keep their spelling. */
function parse(text: string): { document: Document.Parsed; data: Fields } | null {
  const document = parseDocument(text, { schema: 'failsafe', merge: true, keepSourceTokens: true });
  if (document.errors.some(({ code }) => code !== 'MULTIPLE_DOCS') || !isMap(document.contents)) return null;
  try {
    return { document, data: document.toJS() as Fields };
  } catch {
    // An alias has no anchor.
    return null;
  }
}

export const readEntries = (text: string): Fields | null => parse(text)?.data ?? null;

export function valueAt(data: Value, keys: Keys): Value {
  const found = keys.reduce<Value>((outer, key) => {
    return typeof outer === 'object' && outer && Object.hasOwn(outer, key) ? (outer as Fields)[key] : null;
  }, data);
  return found === '' ? null : found;
}

/** Entries are read as text, so a number is the same as its digits. */
const spelling = (value: Value): Value => (typeof value === 'object' ? (value ?? '') : String(value));

export function isSame(a: Value, b: Value): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return spelling(a) === spelling(b);
  const keys = Object.keys({ ...a, ...b });
  if (Array.isArray(a) !== Array.isArray(b) || Object.keys(a).length !== Object.keys(b).length) return false;
  return keys.every((key) => isSame(valueAt(a, [key]), valueAt(b, [key])));
}

function withValue(data: Value, [key, ...rest]: Keys, value: Value): Fields {
  const fields = isFields(data) ? data : {};
  if (rest.length > 0) return { ...fields, [key]: withValue(valueAt(fields, [key]), rest, value) };
  if (value !== null) return { ...fields, [key]: value };
  return Object.fromEntries(Object.entries(fields).filter(([other]) => other !== key));
}

/** An item is added or removed where the two lists first differ, so that those after it keep their comments. */
function changeOfList(text: YamlText, list: Collection, now: ArgumentSpec[], wanted: ArgumentSpec[]): string {
  const first = now.findIndex((item, at) => at >= wanted.length || !isSame(item, wanted[at]));
  const at = first < 0 ? now.length : first;
  const isShifted = (longer: ArgumentSpec[], shorter: ArgumentSpec[]): boolean =>
    longer.length > shorter.length &&
    (at === shorter.length || longer.slice(at + 1).some((item) => isSame(item, shorter[at])));
  if (isShifted(now, wanted)) return text.remove(list, at);
  if (isShifted(wanted, now)) return text.insert(list, at, wanted[at]);
  return nextChange(text, list, at, now[at], wanted[at]);
}

function changeOfMap(text: YamlText, map: Collection, now: Fields, wanted: Fields): string {
  const key = Object.keys({ ...wanted, ...now }).find(
    (each) => Object.hasOwn(now, each) !== Object.hasOwn(wanted, each) || !isSame(now[each], wanted[each]),
  );
  const at = isMap(map) ? map.items.findIndex((pair) => isScalar(pair.key) && pair.key.source === key) : -1;
  if (key === undefined || (at < 0 && !Object.hasOwn(wanted, key)))
    throw new Error(`${key} comes from the anchor that << names. Remove it there.`);
  if (at < 0) return text.insert(map, map.items.length, wanted[key], key);
  return Object.hasOwn(wanted, key) ? nextChange(text, map, at, now[key], wanted[key]) : text.remove(map, at);
}

/** One step from `now` towards `wanted`, for an item of a collection. */
function nextChange(text: YamlText, parent: Collection, at: number, now: Value, wanted: ArgumentSpec): string {
  const node: ParsedNode | null = isMap(parent) ? parent.items[at].value : parent.items[at];
  if (isCollection(node) && (node.flow || Object.keys(wanted).length > 0)) {
    if (isMap(node) && isFields(now) && isFields(wanted)) return changeOfMap(text, node, now, wanted);
    if (isSeq(node) && Array.isArray(now) && Array.isArray(wanted)) return changeOfList(text, node, now, wanted);
  }
  // The alias becomes a merge, so that the keys that do not change stay shared with the anchor.
  if (isAlias(node) && isFields(now) && isFields(wanted) && Object.keys(now).every((key) => key in wanted))
    return text.merge(node);
  return text.replace(parent, at, wanted);
}

/** The text with one value set or, for null, removed. Comments and the layout of all else stay as they are. */
export function setEntry(text: string, keys: Keys, value: Value): string {
  for (let step = 0, parsed = parse(text); parsed && step < MOST_STEPS; step++, parsed = parse(text)) {
    const { document, data } = parsed;
    if (isSame(valueAt(data, keys), value)) return text;
    const wanted = withValue(data, keys, value);
    text = changeOfMap(new YamlText(text), document.contents as Collection, data, wanted);
  }
  throw new Error('The form cannot make this change. Make it in the text of the file.');
}
