import { linesOf } from '../../c/tokens.ts';
import { mentionsOf } from './directives.ts';

/** `tested` where the source asks only whether the macro is defined. */
export type Use = 'read' | 'tested' | 'none';

/** How a source, in any of its branches, uses each macro. `given` are those of the command line. */
export function macroUses(source: string, given: Record<string, string>): (macro: string) => Use {
  const [read, tested, defined] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const bodies = new Map<string, string[][]>();
  const addBody = (macro: string, body: string[]): unknown => bodies.set(macro, [...(bodies.get(macro) ?? []), body]);
  for (const [macro, value] of Object.entries(given)) addBody(macro, value.match(/\w+/g) ?? []);
  for (const line of linesOf(source)) {
    const texts = line.map(({ text }) => text);
    if (texts[0] !== '#') line.filter(({ kind }) => kind === 'name').forEach(({ text }) => read.add(text));
    else if (texts[1] === 'define') {
      defined.add(texts[2]);
      addBody(texts[2], texts.slice(3));
    } else if (line.length > 1) {
      const mentions = mentionsOf({ name: texts[1], operands: line.slice(2) });
      mentions.read.forEach((word) => read.add(word));
      mentions.tested.forEach((word) => tested.add(word));
    }
  }
  // A macro's body counts once the macro is used. A set's iterator also visits what is added on the way.
  for (const word of read) for (const body of bodies.get(word) ?? []) body.forEach((text) => read.add(text));
  const quoted = [...read].filter((text) => text.startsWith('"unroll')).flatMap((text) => text.match(/\w+/g) ?? []);
  const mayBePasted = (macro: string): boolean =>
    read.has('##') &&
    [...macro].some((_, at) => {
      const [head, tail] = [macro.slice(0, at), macro.slice(at)];
      return read.has(head) && (read.has(tail) || /^\d+$/.test(tail));
    });
  return (macro) => {
    if (read.has(macro) || quoted.includes(macro) || mayBePasted(macro)) return 'read';
    // A test in front of the source's own default is no use of it.
    return tested.has(macro) && !defined.has(macro) ? 'tested' : 'none';
  };
}
