import { cached } from '../../model/lists.ts';

const FUNCTION =
  /^(?:\.\w+ )*\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)[^;{]*\{[^]*?^\}$(?=\s*(?:\/\/ \.globl|\.[a-z]|(?![^])))/gm;
const VARIABLE = /^(?:\.\w+ )*\.(global|const|shared) .*?([\w$]+)((?:\[\d*\])*)(?: = (.*))?;$/gm;

export interface Variable {
  initialiser: string | undefined;
  isDynamicShared: boolean;
}

/** The variables of a module, and what each of its kernels uses. */
export class Ptx {
  readonly variables = new Map<string, Variable>();
  private readonly bodies = new Map<string, string>();
  private readonly words = new Map<string, Set<string>>();

  constructor(text: string) {
    for (const [body, name] of text.matchAll(FUNCTION)) this.bodies.set(name, body);
    for (const [, space, name, extents, initialiser] of text.matchAll(VARIABLE))
      this.variables.set(name, { initialiser, isDynamicShared: space === 'shared' && extents.startsWith('[]') });
  }

  /** The names and registers in a function, and in all that it calls. */
  usedBy(symbol: string): Set<string> {
    const used = new Set([symbol]);
    for (const name of used) {
      const body = this.bodies.get(name);
      if (body) for (const word of cached(this.words, name, () => new Set(body.match(/[\w$]+/g)))) used.add(word);
    }
    return used;
  }
}
