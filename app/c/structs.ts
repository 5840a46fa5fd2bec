// What a type is made of, as far as its declaration tells: names and ranks. Sizes and offsets are a compiler's to say.
import { isBitField, TAG, type Declaration } from './declarations.ts';
import { has, type Token } from './tokens.ts';
import { numberOf, QUALIFIER, typeNameOf, type Unit } from './unit.ts';

export interface DeclaredType {
  /** At the end of its chain of typedefs. */
  base: string;
  /** How many subscripts lead to one item. */
  rank: number;
  /** How many items it has. NaN where only a compiler can tell. */
  count: number;
  isPointer?: boolean;
  /** Of a struct, union or class, with those of its bases and of its anonymous members. */
  members?: DeclaredMember[];
  enumerators?: string[];
}

export interface DeclaredMember extends DeclaredType {
  name: string;
}

/** The message says why, as a clause. */
export class UnreadableStruct extends Error {}

const NO_DATA = /^(static|typedef|using|friend|template<.*|operator)$/;
const NO_TYPE = /^(typedef|typename|mutable|public|protected|virtual|:)$/;
const MAX_TYPEDEFS = 64;

/** Without namespaces and template arguments. */
const lastName = (words: string[]): string => words.at(-1)?.replace(/<.*/, '') ?? '';

/** The words of a definition between `struct` and its brace: the tag, and after a colon its bases. */
function headOf({ type }: Declaration): { tag: string; bases: string[][] } {
  const words = type.map(({ text }) => text);
  const head = words.slice(words.findLastIndex((word) => TAG.test(word)) + 1, words.indexOf('{')).join(' ');
  const [tag, bases = ''] = head.split(/(?:^| ): /);
  return { tag: tag.replace(/ final$/, ''), bases: bases ? bases.split(' , ').map((base) => base.split(' ')) : [] };
}

export class TypeReader {
  private readonly unit: Unit;
  private readonly limits: { members: number; nesting: number };
  private readonly aliases: Map<string, Declaration[]>;
  private readonly tags: Map<string, Declaration[]>;
  private count = 0;

  constructor(unit: Unit, limits: TypeReader['limits']) {
    this.unit = unit;
    this.limits = limits;
    const { declarations } = unit;
    const aliases = declarations.filter(
      ({ type, initialiser }) => has(type, /^typedef$/) || (has(type, /^using$/) && initialiser.length > 0),
    );
    this.aliases = Map.groupBy(aliases, ({ name }) => name?.text ?? '');
    this.tags = Map.groupBy(
      declarations.filter(({ members }) => members),
      (definition) => headOf(definition).tag,
    );
  }

  /** Of what a parameter of this type holds or points to, in a function of this scope. Throws `UnreadableStruct`. */
  read(type: Token[], scope = ''): DeclaredType {
    this.count = 0;
    return this.typeOf({ type, extents: [], members: null }, scope, 0);
  }

  private typeOf(typed: Pick<Declaration, 'type' | 'extents' | 'members'>, scope: string, depth: number): DeclaredType {
    let [rank, count, isPointer, current] = [0, 1, false, typed];
    for (let step = 0; ; step++) {
      const all = current.type.map(({ text }) => text);
      const words = all.filter((word) => word !== '*' && !QUALIFIER.test(word) && !NO_TYPE.test(word));
      rank += current.extents.length;
      for (const extent of current.extents) count *= numberOf(extent) ?? NaN;
      isPointer ||= all.includes('*');
      if (isPointer && depth > 0) return { base: 'pointer', rank, count, isPointer };
      if (current.members) return { base: '', rank, count, ...this.contentsOf(current as Declaration, scope, depth) };

      const qualifier = words.slice(0, -1).filter((word) => !TAG.test(word));
      const nearest = (found: Declaration[] = []): Declaration | undefined =>
        found.find((each) => each.scope === scope + qualifier.join('')) ??
        found.find((each) => qualifier.length > 0 && each.scope?.endsWith(qualifier.join(''))) ??
        found.find((each) => each.scope === '') ??
        found.at(0);
      const alias = words.some((word) => TAG.test(word)) ? undefined : nearest(this.aliases.get(lastName(words)));
      const next = alias ?? nearest(this.tags.get(lastName(words)));
      if (!next || step === MAX_TYPEDEFS) return { base: typeNameOf(words), rank, count };
      scope = next.scope ?? scope;
      if (!alias) return { base: '', rank, count, ...this.contentsOf(next, scope, depth) };
      current = has(alias.type, /^using$/) ? { ...alias, type: withoutArguments(alias.initialiser) } : alias;
    }
  }

  private contentsOf(definition: Declaration, scope: string, depth: number): Partial<DeclaredType> {
    const { type, members: given } = definition;
    const members = given ?? [];
    if (has(type, /^enum$/)) return { enumerators: members.flatMap(({ name }) => name?.text ?? []) };
    if (depth >= this.limits.nesting) throw new UnreadableStruct(`it nests over ${this.limits.nesting} deep`);
    const inherited = headOf(definition).bases.flatMap((words) => {
      const base = { type: words.map((text) => ({ ...type[0], text })), extents: [], members: null };
      const { members: found } = this.typeOf(base, scope, depth + 1);
      if (!found) throw new UnreadableStruct(`its base ${lastName(words)} is not declared in the source`);
      return found;
    });
    // After a comma, a constructor's initialisers pass for members.
    const functions = new Set(members.flatMap((member) => (member.function ? member.start : [])));
    const own = members.flatMap((member): DeclaredMember[] => {
      const { name, start } = member;
      if (functions.has(start) || has(member.type, NO_DATA)) return [];
      if (!name) {
        const isAnonymous = !has(member.type, /^enum$/) && headOf(member).tag === '';
        return isAnonymous ? (this.contentsOf(member, scope, depth + 1).members ?? []) : [];
      }
      if (isBitField(member, this.unit.tokens)) throw new UnreadableStruct('it has bit-fields');
      if (++this.count > this.limits.members) throw new UnreadableStruct(`it has over ${this.limits.members} fields`);
      return [{ name: name.text, ...this.typeOf(member, scope, depth + 1) }];
    });
    return { members: [...inherited, ...own] };
  }
}

function withoutArguments(type: Token[]): Token[] {
  const open = type.findIndex(({ text }) => text === '<');
  return open < 0 ? type : type.slice(0, open);
}
