// Changes the paths that an experiment file names, and nothing else of its text.
import { dirname, isAbsolute } from 'node:path';
import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type Document, type Node } from 'yaml';
import { pathFrom, pathIn } from '../../system/written-paths.ts';

/** A text in the file, and where it stands. */
interface Entry {
  text: string;
  node: Node;
}

/** The keys whose values are paths. `*` is any key, or any item of a list. */
const PATH_KEYS = ['$schema', 'source', 'script', 'include', 'reference.source'];
const DATA_KEYS = ['args', 'expect', 'reference.args', 'steps.*.args', 'reference.steps.*.args'].map(
  (keys) => `${keys}.*.file`,
);
const INCLUDE_OPTION = /(?<=(?:^|\s)-I\s*)(?:"[^"]*"|\S)+/g;
const SCHEMA_COMMENT = /(?<=^# *yaml-language-server: *\$schema=)\S+/m;

const parse = (text: string): Document => parseDocument(text, { schema: 'failsafe' });

/** A list at the end of the keys gives each of its items. */
function entriesAt(document: Document, dotted: string): Entry[] {
  const targetOf = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  const entryOf = (node: unknown): Entry | [] => {
    const target = targetOf(node);
    return isScalar(target) && isNode(node) ? { text: String(target.value), node } : [];
  };
  const walk = (node: unknown, keys: string[]): Entry[] => {
    const target = targetOf(node);
    const [key, ...rest] = keys;
    if (keys.length === 0) return (isSeq(target) ? target.items : [node]).flatMap(entryOf);
    if (isSeq(target)) return key === '*' ? target.items.flatMap((item) => walk(item, rest)) : [];
    if (!isMap(target)) return [];
    const pairs = target.items.filter((pair) => key === '*' || (isScalar(pair.key) && pair.key.value === key));
    return pairs.flatMap(({ value }) => walk(value, rest));
  };
  return walk(document.contents, dotted.split('.'));
}

function spelt(text: string, like: Node): string {
  const isPlain = /^[\p{L}\w./][\p{L}\w./-]*$/u.test(text) && isScalar(like) && like.type === 'PLAIN';
  return isPlain ? text : JSON.stringify(text);
}

/** From the end backwards, so that the places stay right. Anchors may lead to one place twice. */
function replaced(text: string, changes: Entry[]): string {
  const byNode = new Map(changes.map((change) => [change.node, change.text]));
  return [...byNode]
    .map(([node, value]) => ({ range: node.range ?? [0, 0], value: spelt(value, node) }))
    .sort((a, b) => b.range[0] - a.range[0])
    .reduce((result, { range: [start, end], value }) => {
      const ending = /\s*$/.exec(result.slice(start, end))?.[0] ?? '';
      return result.slice(0, start) + value + ending + result.slice(end);
    }, text);
}

const changed = (entries: Entry[], change: (text: string) => string): Entry[] =>
  entries.flatMap(({ text, node }) => (change(text) === text ? [] : { text: change(text), node }));

/** The text of an experiment that moves between folders, with its relative paths leading where they did. */
export function movedExperiment(text: string, from: string, to: string): string {
  if (from === to) return text;
  const document = parse(text);
  const isFixed = (given: string): boolean => given === '' || isAbsolute(given) || /^\w+:/.test(given);
  const move = (given: string): string => (isFixed(given) ? given : pathFrom(to, pathIn(from, given)) || '.');
  // A data file may be chosen by a value. Its choices name cases in the history, so they stay as they are.
  const moveData = (given: string): string => {
    const choices = (name = ''): Entry[] => (/^\w+$/.test(name) ? entriesAt(document, `values.${name}`) : []);
    const template = choices(given).length > 0 ? `\${${given}}` : given;
    const first = choices(/^\$\{(\w+)\}/.exec(template)?.[1]);
    if (isFixed(given) || (first.length > 0 && first.every((choice) => isFixed(choice.text)))) return given;
    return template.includes('${') ? `${pathFrom(to, from) || '.'}/${template}` : move(given);
  };
  const moveOptions = (options: string): string =>
    options.replace(INCLUDE_OPTION, (folder) => move(folder.replaceAll('"', '')).replace(/.*\s.*/, '"$&"'));
  const under = (keys: string[]): Entry[] => keys.flatMap((dotted) => entriesAt(document, dotted));
  // In a list of options, `-I` and its folder may be two items.
  const options = under(['options']);
  const folders = options.filter((_, at) => options[at - 1]?.text.trim() === '-I');
  return replaced(text, [
    ...changed([...under(PATH_KEYS), ...folders], move),
    ...changed(under(DATA_KEYS), moveData),
    ...changed(options, moveOptions),
  ]).replace(SCHEMA_COMMENT, move);
}

/**
 * The text of the experiment at `path`, with the source `after` in place of `before`. Where the kernel and its reference
 * both name the file, the reference keeps it, and so goes on checking the copy against the original.
 */
export function withSourceReplaced(path: string, text: string, before: string, after: string): string {
  const [document, folder] = [parse(text), dirname(path)];
  const naming = ['source', 'reference.source']
    .map((keys) => entriesAt(document, keys).filter((entry) => pathIn(folder, entry.text) === before))
    .find((entries) => entries.length > 0);
  const changes = changed(naming ?? [], () => pathFrom(folder, after));
  // A reference that is an alias of the source would follow it.
  const aliases = entriesAt(document, 'reference.source').filter(({ node }) => isAlias(node));
  return changes.length > 0 ? replaced(text, [...aliases, ...changes]) : text;
}
