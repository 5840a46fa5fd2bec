import * as z from 'zod';
import { asList } from '../../model/lists.ts';
import type { Path } from './schema.ts';

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const saysNothing = (value: unknown): boolean => value == null || (isObject(value) && Object.keys(value).length === 0);

/** What an import assumed, and each key of the T1 file that has no effect on the experiment. */
export class Notes {
  private readonly sentences = new Set<string>();
  private readonly leftOut = new Set<string>();

  get all(): string[] {
    const keys = [...this.leftOut];
    return [...this.sentences, ...(keys.length > 0 ? [`These keys have no effect here: ${keys.join(', ')}.`] : [])];
  }

  add(sentence: string): void {
    this.sentences.add(sentence);
  }

  /** Those of `keys` that `owner`, which is at `path`, gives a value. */
  leaveOut<T extends object>(owner: T, path: Path, ...keys: (keyof T)[]): void {
    for (const key of keys) if (!saysNothing(owner[key])) this.leftOut.add(z.core.toDotPath([...path, key]));
  }

  /** The keys that the schema has stripped or emptied. One that several items of a list have is named once. */
  leaveOutUnknown(given: unknown, parsed: unknown, prefix = ''): void {
    if (Array.isArray(parsed))
      return asList(given).forEach((item, at) => this.leaveOutUnknown(item, parsed[at], `${prefix}[]`));
    if (!isObject(given) || !isObject(parsed)) return;
    for (const [key, value] of Object.entries(given)) {
      const name = prefix ? `${prefix}.${key}` : key;
      if (saysNothing(value)) continue;
      if (!Object.hasOwn(parsed, key)) this.leftOut.add(name);
      else if (parsed[key] === undefined) this.add(`${name} has a value that Weir cannot use, and is left out.`);
      else this.leaveOutUnknown(value, parsed[key], name);
    }
  }
}
