// Finds the outputs that depend on the order in which work-items reach an atomic. One launch cannot show that, and a
// CPU may keep the same order every time. So this follows the values that atomics return through the source, by name.
import { ASSIGNMENT, closerOf, depthChange, has, splitAtCommas, type Token } from '../../c/tokens.ts';
import { afterAccess, type Routine } from './code.ts';

/** `order`: the same values, at other places. `values`: other values. */
export type Variation = 'order' | 'values';

/** Each call returns the next of the same numbers, whoever asks. */
const COUNTS = /^atom(ic)?_(inc|dec)$/;
const ADDS = /^atom(ic)?_(fetch_)?(add|sub)(_explicit)?$/;
const SWAPS = /^atom(ic)?_(xchg|exchange(_explicit)?)$/;

const worse = (all: (Variation | undefined)[]): Variation | undefined =>
  all.find((each) => each === 'values') ?? all.find(Boolean);

const argumentsAt = (body: Token[], name: number): Token[][] =>
  splitAtCommas(body.slice(name + 2, closerOf(body, name + 1)));

/** From `from` to the end of its expression. */
function expressionAt(body: Token[], from: number): Token[] {
  let [at, depth] = [from, 0];
  while (at < body.length && (depth > 0 || !/^[,;]$/.test(body[at].text)) && (depth += depthChange(body[at])) >= 0)
    at++;
  return body.slice(from, at);
}

class Flow {
  /** Variables, as `function.name`, and functions' results, as `function`, that depend on the order. */
  private readonly values = new Map<string, Variation>();
  /** Pointers to memory whose contents do. */
  readonly memory = new Map<string, Variation>();
  private hasGrown = true;
  private readonly routines: Map<string, Routine>;

  constructor(routines: Map<string, Routine>) {
    this.routines = routines;
    while (this.hasGrown) {
      this.hasGrown = false;
      for (const [name, { body }] of routines)
        body.forEach((token, at) => token.kind === 'name' && this.follow(name, body, at));
    }
  }

  private mark(map: Map<string, Variation>, key: string, variation: Variation | undefined): void {
    const joined = worse([map.get(key), variation]);
    if (!joined || joined === map.get(key)) return;
    map.set(key, joined);
    this.hasGrown = true;
  }

  private variationOf(routine: string, tokens: Token[]): Variation | undefined {
    return worse(
      tokens.map(({ text }, at) => {
        if (COUNTS.test(text)) return 'order';
        if (SWAPS.test(text)) return 'values';
        if (!ADDS.test(text)) return this.values.get(`${routine}.${text}`) ?? this.values.get(text);
        return argumentsAt(tokens, at)
          .at(1)
          ?.some(({ kind }) => kind === 'name')
          ? 'values'
          : 'order';
      }),
    );
  }

  /** Marks the pointer that an expression such as `(int *)&p[i]` or `p + i` starts from. */
  private markTarget(routine: string, tokens: Token[], variation: Variation | undefined): void {
    for (let at = 0; at < tokens.length; at++) {
      const { text, kind } = tokens[at];
      if (text === '[') at = closerOf(tokens, at);
      else if (/^atom(ic)?_/.test(text)) at = closerOf(tokens, at + 1);
      else if (kind === 'name') this.mark(this.memory, `${routine}.${text}`, variation);
    }
  }

  private follow(routine: string, body: Token[], at: number): void {
    const [{ text }, end] = [body[at], afterAccess(body, at)];
    const key = `${routine}.${text}`;
    if (/^(\.|->)$/.test(body[at - 1]?.text)) return;
    if (text === 'return')
      return this.mark(this.values, routine, this.variationOf(routine, expressionAt(body, at + 1)));
    if (body[at + 1]?.text === '(') return this.followCall(routine, text, argumentsAt(body, at));
    if (!ASSIGNMENT.test(body[end]?.text)) return;

    const [access, source] = [body.slice(at + 1, end), expressionAt(body, end + 1)];
    const value = this.variationOf(routine, source);
    const isStore = has(access, /^(\[|->)$/) || (body[at - 1]?.text === '*' && body[at - 2].kind !== 'name');
    if (isStore) {
      const isScattered = this.variationOf(routine, access) ?? this.values.get(key);
      // A value that is computed from a ticket and from anything else belongs to no fixed set.
      const mixes =
        value &&
        source.some((token) => /^[-+*/%^|]$/.test(token.text)) &&
        source.filter(({ kind }) => kind === 'name').length > 1 &&
        !has(source, /^atom/);
      this.mark(this.memory, key, isScattered ? 'order' : mixes ? 'values' : value);
    } else this.mark(this.values, key, value);
    if (!isStore) this.markTarget(routine, source, this.memory.get(key));
  }

  private followCall(routine: string, callee: string, given: Token[][]): void {
    if (/^(vstore|write_image)/.test(callee)) {
      const [target, place] = callee.startsWith('v') ? [given[2], given.slice(1)] : [given[0], given.slice(1, 2)];
      this.markTarget(routine, target ?? [], this.variationOf(routine, place.flat()) && 'order');
    }
    // A constant gives the same whoever is last, and adding floats by exchanges gives their sum.
    if (SWAPS.test(callee) && given.at(1)?.some(({ kind }) => kind === 'name') && !this.addsBySwapping(routine))
      this.markTarget(routine, given[0], 'values');
    this.routines.get(callee)?.parameters.forEach((parameter, at) => {
      this.mark(this.values, `${callee}.${parameter}`, this.variationOf(routine, given[at] ?? []));
      this.markTarget(routine, given[at] ?? [], this.memory.get(`${callee}.${parameter}`));
    });
  }

  private addsBySwapping(routine: string): boolean {
    const body = this.routines.get(routine)?.body ?? [];
    return body.filter(({ text }) => SWAPS.test(text)).length > 1 && has(body, /^while$/);
  }
}

/** By the names of the kernel's parameters. */
export function variationsOf(kernel: string, routines: Map<string, Routine>): Map<string, Variation> {
  if (![...routines.values()].some(({ body }) => has(body, /^atom(ic)?_/))) return new Map();
  const { memory } = new Flow(routines);
  return new Map(
    (routines.get(kernel)?.parameters ?? []).flatMap((name) => {
      const variation = memory.get(`${kernel}.${name}`);
      return variation ? [[name, variation]] : [];
    }),
  );
}
