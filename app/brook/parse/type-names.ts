import type { Cursor } from '../../c/cursor.ts';
import { BrookError, leftOut, unknown } from '../error.ts';
import { FIXED_NAMES, SCALARS, scalarsOf, vector, VOID, type Struct, type Type, type ValueType } from '../types.ts';

const MAX_STRUCT_SCALARS = 256;
const BUILT_IN = new Map<string, Type>([
  ['void', VOID],
  ['bool', vector('int')],
  ...SCALARS.flatMap((scalar) =>
    ['', 2, 3, 4].map((width) => [scalar + width, vector(scalar, Number(width) || 1)] as const),
  ),
]);
/** Unlike the built-in names, these are free for a source to define. */
const FIXED = (['uchar', 'ushort'] as const).flatMap((stored) =>
  ['', 2, 3, 4].map(
    (width) => [FIXED_NAMES[stored] + width, { ...vector('float', Number(width) || 1), stored }] as const,
  ),
);
const ABSENT = /^(u?long[234]?|half[234]?|(float|double|int)(8|16|\dx\d)|union|enum|static|volatile|extern)$/;
const PREFIXES = ['unsigned', 'signed', 'struct', 'const'];

/** The types that a unit knows, and their syntax. */
export class TypeNames {
  readonly structs: Struct[] = [];
  /** A host type that no kernel could use is kept as the reason why. */
  private readonly named = new Map<string, Type | BrookError>([...BUILT_IN, ...FIXED]);

  starts(word: string): boolean {
    return this.named.has(word) || PREFIXES.includes(word) || ABSENT.test(word);
  }

  holdsDouble(word: string): boolean {
    const type = this.named.get(word);
    return type !== undefined && !(type instanceof BrookError) && scalarsOf(type).includes('double');
  }

  parse(cursor: Cursor): Type {
    cursor.accept('const');
    const type = this.unqualified(cursor);
    cursor.accept('const');
    if (cursor.sees('*') || cursor.sees('&'))
      throw leftOut(cursor.peek().place, 'A pointer or reference', 'Use a gather, a[], or an out parameter.');
    return type;
  }

  parseValue(cursor: Cursor): ValueType {
    const { place } = cursor.peek();
    const type = this.parse(cursor);
    if (type.kind === 'void') throw new BrookError(place, 'A value cannot be void.');
    return type;
  }

  /** At `typedef` or `struct NAME {`. What kernels cannot use may be the host's, so it is an error only when used. */
  define(cursor: Cursor): void {
    const start = cursor.at;
    try {
      const isAlias = cursor.accept('typedef');
      const hasBody = cursor.sees('struct') && [1, 2].some((ahead) => cursor.peek(ahead).text === '{');
      const type = hasBody ? this.struct(cursor) : this.parse(cursor);
      if (!isAlias) return;
      const { text } = cursor.name('the name of the type');
      if (cursor.sees('[')) throw leftOut(cursor.peek().place, 'An array type');
      if (!BUILT_IN.has(text)) this.named.set(text, type);
    } catch (error) {
      if (!(error instanceof BrookError)) throw error;
      cursor.at = start;
      for (const name of declaredNames(cursor))
        if (!this.named.has(name) || FIXED.some(([fixed]) => fixed === name)) this.named.set(name, error);
    }
  }

  private struct(cursor: Cursor): Struct {
    const { place } = cursor.next();
    const tag = cursor.sees('{') ? null : cursor.next().text;
    const fields: Struct['fields'] = [];
    cursor.expect('{');
    do {
      const type = this.parseValue(cursor);
      cursor.list(';', () => {
        const { text: name, place } = cursor.name('the name of a field');
        if (cursor.sees('[')) throw leftOut(cursor.peek().place, 'An array in a struct');
        if (fields.some((field) => field.name === name)) throw new BrookError(place, `There are two fields ${name}.`);
        if (fields.push({ name, type }) > MAX_STRUCT_SCALARS) throw tooLarge();
      });
    } while (!cursor.accept('}'));
    const name = cursor.peek().kind === 'name' ? cursor.peek().text : (tag ?? '');
    const struct: Struct = { kind: 'struct', name, fields };
    if (fields.length === 0 || scalarsOf(struct).length > MAX_STRUCT_SCALARS) throw tooLarge();
    if (BUILT_IN.has(name) || this.structs.some((other) => other.name === name))
      throw new BrookError(place, `${name} is defined twice.`);
    if (tag && !BUILT_IN.has(tag)) this.named.set(tag, struct);
    this.structs.push(struct);
    return struct;

    function tooLarge(): BrookError {
      return new BrookError(place, `A struct holds from 1 to ${MAX_STRUCT_SCALARS} numbers.`);
    }
  }

  private unqualified(cursor: Cursor): Type {
    const isUnsigned = cursor.accept('unsigned');
    const hasSign = isUnsigned || cursor.accept('signed');
    if (hasSign && !/^(char|short|int|long)[234]?$/.test(cursor.peek().text))
      return vector(isUnsigned ? 'uint' : 'int');
    cursor.accept('struct');
    const { text, place } = cursor.name('a type');
    if (text === 'short') cursor.accept('int');
    const type = this.named.get(isUnsigned ? `u${text}` : text);
    if (type instanceof BrookError) throw type;
    if (type) return type;
    throw ABSENT.test(text) ? leftOut(place, `"${text}"`) : unknown(place, 'type', text, this.named.keys());
  }
}

/** Passes a declaration, and gives the names that it would have defined. */
function declaredNames(cursor: Cursor): string[] {
  const names: string[] = [];
  for (let depth = 0; !cursor.isDone && (depth > 0 || !cursor.accept(';'));) {
    const { kind, text } = cursor.next();
    depth += Number(text === '{') - Number(text === '}');
    const isDeclared = kind === 'name' && depth === 0 && ['{', ';', '['].includes(cursor.peek().text);
    if (isDeclared && !PREFIXES.includes(text)) names.push(text);
  }
  return names;
}
