import type * as z from 'zod';
import { unknownName } from '../../model/errors.ts';
import { experimentJsonSchema } from './format.ts';

export type Path = (string | number)[];
type Issue = z.core.$ZodIssue;

interface JsonSchema {
  $ref?: string;
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  definitions?: Record<string, JsonSchema>;
}

/** The keys that the format allows at a path. */
export function keysAt(path: Path): string[] {
  const root = experimentJsonSchema() as JsonSchema;
  const forms = (schema: JsonSchema | boolean | undefined): JsonSchema[] => {
    if (typeof schema !== 'object') return [];
    if (schema.$ref) return forms(root.definitions?.[schema.$ref.split('/')[2]]);
    return (schema.anyOf ?? schema.allOf)?.flatMap(forms) ?? [schema];
  };
  let found = [root];
  for (const key of path)
    found = found.flatMap((form) => forms(form.properties?.[key] ?? form.items ?? form.additionalProperties));
  return found.flatMap(({ properties }) => Object.keys(properties ?? {}));
}

const BROOK_AXIS = /^(layout|width|group)$/;

const STEP_EXAMPLES = new Map(
  ['for: { k: range(10) }', 'swap: [a, b]', 'fill: { a: 0 }', 'copy: { from: a, to: b }', "read: { x: 'a[0]' }"].map(
    (example) => [example.split(':')[0], `, as in ${example}`],
  ),
);

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  array: 'a list',
  record: 'a map',
  object: 'a map',
  number: 'a number',
  boolean: 'true or false',
};

/** What would have been right, where the value is of the wrong kind altogether. */
function wantedKinds(issue: Issue): string[] | null {
  if (issue.path.length > 0) return null;
  if (issue.code === 'invalid_type') return [TYPE_WORDS[issue.expected] ?? issue.expected];
  if (issue.code !== 'invalid_union') return null;
  const kinds = issue.errors.map(([first]) => wantedKinds(first));
  return kinds.includes(null) ? null : [...new Set(kinds.flatMap((kind) => kind ?? []))];
}

/** A validator's finding in the words of the file. */
export function explain(issue: Issue, parent: Path = []): { path: Path; message: string; isKey?: boolean }[] {
  const path = [...parent, ...(issue.path as Path)];
  const subject = path.join('.') || 'The file';
  const kinds = wantedKinds({ ...issue, path: [] });
  if (kinds) {
    const example = typeof path.at(-2) === 'number' ? (STEP_EXAMPLES.get(String(path.at(-1))) ?? '') : '';
    const state = issue.input === undefined ? 'is missing. Give it' : 'must be';
    return [{ path, message: `${subject} ${state} ${kinds.join(', or ')}${example}.` }];
  }
  switch (issue.code) {
    case 'invalid_union':
      return (issue.errors.find(([first]) => !wantedKinds(first)) ?? []).flatMap((inner) => explain(inner, path));
    case 'unrecognized_keys':
      return issue.keys.map((key) => ({
        path: [...path, key],
        message:
          path.length === 0 && BROOK_AXIS.test(key)
            ? `${key} is an axis, so it belongs under values.`
            : path.length === 0 && keysAt(['args', 'any']).includes(key)
              ? `${key} belongs to an argument. Indent it under that argument's name.`
              : key === 'while' && path.includes('steps')
                ? 'There is no while. until: CONDITION runs its steps, and again until that holds.'
                : unknownName('key', key, keysAt(path)).message,
        isKey: true,
      }));
    case 'invalid_value':
      return [
        { path, message: unknownName(String(path.at(-1)), String(issue.input), issue.values.map(String)).message },
      ];
    case 'invalid_key':
      return [{ path, message: `"${path.at(-1)}" is not a name. ${issue.issues[0].message}.`, isKey: true }];
    default:
      return [{ path, message: `${subject} is not valid. ${issue.message}.` }];
  }
}
