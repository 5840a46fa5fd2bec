import type { Token } from '../../c/tokens.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError, unknown } from '../error.ts';
import type { Kernel, Refused, Variable } from '../tree.ts';
import { VOID, type ValueType } from '../types.ts';

const KEYWORDS = /^(if|else|for|while|do|return|break|continue|const|struct|void|float|double|int|char|short|indexof)$/;

/** The kernel being checked, and the names that it sees. */
export class Scope {
  readonly kernel: Kernel;
  readonly earlier: ReadonlyMap<string, Kernel | Refused>;
  private readonly blocks = [new Map<string, Variable>()];
  private readonly namesakes = new Map<string, number>();

  constructor(head: Pick<Kernel, 'name' | 'place' | 'result' | 'usesDouble'>, earlier: Scope['earlier']) {
    this.earlier = earlier;
    this.kernel = {
      ...head,
      kind: 'map',
      parameters: [],
      group: null,
      usesGroup: false,
      shared: [],
      body: [],
      temporaries: [],
      calls: new Set(),
      saved: new Map(),
      usesPosition: false,
      hasLoops: false,
      tokenCount: 0,
      overwritten: new Set(),
    };
  }

  static empty(place: Place): Scope {
    return new Scope({ name: '', place, result: VOID, usesDouble: true }, new Map());
  }

  inBlock<T>(work: () => T): T {
    this.blocks.push(new Map());
    const result = work();
    this.blocks.pop();
    return result;
  }

  declare({ text: name, place }: Token, details: Omit<Variable, 'name' | 'namesakes'>): Variable {
    const block = this.blocks[this.blocks.length - 1];
    if (KEYWORDS.test(name)) throw new BrookError(place, `"${name}" is a keyword, and cannot be a name.`);
    if (block.has(name)) throw new BrookError(place, `${name} is already declared.`);
    const variable = this.numbered(name, details);
    block.set(name, variable);
    return variable;
  }

  temporary(type: ValueType): Variable {
    const variable = this.numbered('held', { role: 'local', type, isConst: false, extents: [] });
    this.kernel.temporaries.push(variable);
    return variable;
  }

  find(name: string): Variable | undefined {
    return this.blocks.findLast((block) => block.has(name))?.get(name);
  }

  use({ text, place }: Token): Variable {
    const variable = this.find(text);
    if (!variable) {
      const known = this.blocks.flatMap((block) => [...block.keys()]);
      throw unknown(place, 'name', text, known, 'A kernel sees its parameters, its locals and macros.');
    }
    return variable;
  }

  private numbered(name: string, details: Omit<Variable, 'name' | 'namesakes'>): Variable {
    const namesakes = this.namesakes.get(name) ?? 0;
    this.namesakes.set(name, namesakes + 1);
    return { name, namesakes, ...details };
  }
}
