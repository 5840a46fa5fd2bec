import { cached } from '../../model/lists.ts';

const FUNCTION = /^(?:\.\w+\s+)*\.(?:entry|func)\s+(?:\.attribute\(.*?\)\s*)?(?:\([^)]*\)\s*)?([\w$]+)/;
const VARIABLE = /^(?:\.\w+ )*\.(global|const|shared) .*?([\w$]+)((?:\[\d*\])*)(?: = (.*))?;$/;
const DEBUG_SECTION = /^\s*\.section\s/;

export interface Variable {
  initialiser: string | undefined;
  isDynamicShared: boolean;
}

/** The variables of a module, and what each of its kernels uses. */
export class Ptx {
  readonly variables = new Map<string, Variable>();
  private readonly bodies = new Map<string, string[]>();
  private readonly words = new Map<string, Set<string>>();

  constructor(text: string) {
    // Inline assembly puts braces anywhere, so a function is taken to last until the next one.
    let body: string[] = [];
    for (const line of text.replace(/\/\/.*/g, '').split(/\r?\n/)) {
      const head = FUNCTION.exec(line)?.[1];
      const [, space, name, extents, initialiser] = VARIABLE.exec(line) ?? [];
      if (head) body = cached(this.bodies, head, () => []);
      else if (DEBUG_SECTION.test(line)) body = [];
      else if (!name) body.push(line);
      else this.variables.set(name, { initialiser, isDynamicShared: space === 'shared' && extents.startsWith('[]') });
    }
  }

  /** The names and registers in a function, and in all that it calls. */
  usedBy(symbol: string): Set<string> {
    const used = new Set([symbol]);
    for (const name of used) {
      const body = this.bodies.get(name);
      if (!body) continue;
      for (const word of cached(this.words, name, () => new Set(body.join(' ').match(/[\w$]+/g)))) used.add(word);
    }
    return used;
  }
}
