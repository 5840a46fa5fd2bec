// What may be written at a place in an experiment file, and what a key means. JSON is read as the YAML that it is.
import { isMap, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import { formsAt, type JsonSchema, type Vocabulary } from '../../../../app/model/experiments/vocabulary.ts';
import { listOf } from '../../../../app/model/wording.ts';
import { NUMBER_TYPES } from './opencl-words.ts';

type Path = (string | number)[];

export interface Suggestion {
  label: string;
  info?: string;
}

export interface Suggestions {
  from: number;
  isKey: boolean;
  /** Other words than these would be right too. */
  isOpen: boolean;
  options: Suggestion[];
}

export interface Help {
  from: number;
  to: number;
  title: string;
  text: string;
}

interface Spot {
  /** Of the entry, whether the spot is its key or its value. */
  path: Path;
  isKey: boolean;
  scalar: Scalar;
  root: unknown;
}

/** Stands for the word that is being typed, so that there is something to find. */
const MARK = 'weir_caret';
const FILLS = ['random', 'zeros', 'index'];
const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
};

function spotAt(text: string, offset: number): Spot | undefined {
  const root = parseDocument(text, { uniqueKeys: false }).contents;
  const search = (node: unknown, path: Path, isKey = false): Spot[] => {
    if (isSeq(node)) return node.items.flatMap((item, at) => search(item, [...path, at]));
    if (isMap(node))
      return node.items.flatMap(({ key, value }) => {
        const own = [...path, String(key)];
        return [...search(key, own, true), ...search(value, own)];
      });
    if (!isScalar(node) || !node.range) return [];
    return node.range[0] <= offset && offset <= node.range[1] ? [{ path, isKey, scalar: node, root }] : [];
  };
  return search(root, []).at(0);
}

const nodeAt = (root: unknown, path: Path): unknown => (isMap(root) && path.length > 0 ? root.getIn(path) : root);

function keysAt(root: unknown, path: Path): string[] {
  const node = nodeAt(root, path);
  return isMap(node) ? node.items.map(({ key }) => String(key)) : [];
}

/** Those of the launch's own kernel, or else of any. */
function parametersFor({ kernels }: Vocabulary, root: unknown, launch: Path): Suggestion[] {
  const named = nodeAt(root, [...launch, 'kernel']) ?? nodeAt(root, ['kernel']);
  const own = kernels.filter(({ name }) => name === named);
  const parameters = (own.length > 0 ? own : kernels).flatMap((kernel) => kernel.parameters);
  return parameters.map(({ name, declaration }) => ({ label: name, info: declaration }));
}

const labelled = (labels: string[]): Suggestion[] => labels.map((label) => ({ label }));
const descriptionOf = (forms: JsonSchema[]): string | undefined => forms.find((form) => form.description)?.description;
const choicesOf = (forms: JsonSchema[]): string[] =>
  forms.flatMap((form) => form.enum ?? []).filter((word) => word.trim());

function keysFor(vocabulary: Vocabulary, root: unknown, parent: Path): Suggestion[] {
  const forms = formsAt(vocabulary.schema, parent);
  if (forms.length === 0 || /^(values|defines)$/.test(String(parent[0]))) return [];
  if (parent.at(-1) === 'args') return parametersFor(vocabulary, root, parent.slice(0, -1));
  if (parent.join() === 'expect') return [...labelled(keysAt(root, ['args'])), ...parametersFor(vocabulary, root, [])];
  if (parent.join() === 'roles') return labelled([...keysAt(root, ['values']), ...keysAt(root, ['defines'])]);
  const keys = forms.flatMap(({ properties = {} }) => Object.keys(properties)).filter((key) => key !== '$schema');
  return keys.map((label) => ({ label, info: descriptionOf(formsAt(vocabulary.schema, [...parent, label])) }));
}

/** The name of the format's own key at the end of a path, and nothing for a name that the user chose. */
function formatKeyAt({ schema }: Vocabulary, path: Path): string | undefined {
  const key = String(path.at(-1));
  return formsAt(schema, path.slice(0, -1)).some(({ properties = {} }) => Object.hasOwn(properties, key))
    ? key
    : undefined;
}

function valuesFor(vocabulary: Vocabulary, { path, root }: Spot): Pick<Suggestions, 'options' | 'isOpen'> {
  const [forms, key] = [formsAt(vocabulary.schema, path), formatKeyAt(vocabulary, path)];
  const isFlag = forms.some(({ type }) => type === 'boolean') && !forms.some(({ type }) => type === 'string');
  const closed = [
    ...choicesOf(forms).filter((word) => /^\w/.test(word)),
    ...(isFlag ? ['true', 'false'] : []),
    ...(key === 'kernel' ? vocabulary.kernels.map(({ name }) => name) : []),
    ...(key === 'type' ? NUMBER_TYPES : []),
  ];
  if (closed.length > 0) return { options: labelled(closed), isOpen: false };
  const names = [...(key === 'fill' ? FILLS : []), ...keysAt(root, ['values']), ...keysAt(root, ['defines'])];
  return { options: labelled(names), isOpen: true };
}

export function suggestionsAt(vocabulary: Vocabulary, text: string, offset: number): Suggestions | null {
  const line = text.slice(0, offset).split('\n').at(-1) ?? '';
  const typed = /\w[\w-]*$/.exec(line.slice(-80))?.[0] ?? '';
  const [from, rest] = [offset - typed.length, text.slice(offset).replace(/^[\w-]*/, '')];
  // A word that is alone on its line is a key that lacks its colon.
  const isAlone = /^[\s-]*$/.test(line.slice(0, line.length - typed.length)) && /^[ \t]*(#.*)?(\n|$)/.test(rest);
  const marked = (tail: string): Spot | undefined => spotAt(text.slice(0, from) + MARK + tail + rest, from + 1);
  const asKey = isAlone ? marked(':') : undefined;
  const spot = asKey && formsAt(vocabulary.schema, asKey.path.slice(0, -1)).some(isMapForm) ? asKey : marked('');
  if (!spot || !String(spot.scalar.value).includes(MARK)) return null;

  const parent = spot.path.slice(0, -1);
  const found = spot.isKey
    ? { options: keysFor(vocabulary, spot.root, parent), isOpen: false }
    : valuesFor(vocabulary, spot);
  const taken = new Set([MARK, ...(spot.isKey ? keysAt(spot.root, parent) : [])]);
  const options = found.options.filter(({ label }) => !taken.has(label) && taken.add(label));
  return { from, isKey: spot.isKey, isOpen: found.isOpen, options };
}

const isMapForm = ({ type }: JsonSchema): boolean => type === 'object';

function takenBy(forms: JsonSchema[]): string {
  const keys = forms.flatMap(({ properties = {} }) => Object.keys(properties));
  if (choicesOf(forms).length > 0) return `One of: ${choicesOf(forms).join('  ')}`;
  if (keys.length > 0) return `Keys: ${keys.join(', ')}.`;
  const kinds = [...new Set(forms.flatMap(({ type = [] }) => type).flatMap((type) => KINDS[type] ?? []))];
  return descriptionOf(forms) || kinds.length === 0 ? '' : `Takes ${listOf(kinds, 'or')}.`;
}

/** For a key of the format, or a kernel's parameter. */
export function helpAt(vocabulary: Vocabulary, text: string, offset: number): Help | null {
  const spot = spotAt(text, offset);
  if (!spot?.isKey) return null;
  const { path, root } = spot;
  const [from, to] = spot.scalar.range ?? [offset, offset];
  const title = String(path.at(-1));
  if (formatKeyAt(vocabulary, path)) {
    const forms = formsAt(vocabulary.schema, path);
    return { from, to, title, text: [descriptionOf(forms), takenBy(forms)].filter(Boolean).join('\n') };
  }
  const parameters = /^(args|expect)$/.test(String(path.at(-2)))
    ? parametersFor(vocabulary, root, path.slice(0, -2))
    : [];
  const declaration = parameters.find(({ label }) => label === title)?.info;
  return declaration ? { from, to, title: declaration, text: takenBy(formsAt(vocabulary.schema, path)) } : null;
}
