import { parseConstant } from '../../c/constant.ts';
import { Cursor } from '../../c/cursor.ts';
import type { Scope } from '../check/scope.ts';
import { BrookError, leftOut, unknown } from '../error.ts';
import type { Role, Variable } from '../tree.ts';
import { declaredName, leavesOf, vector } from '../types.ts';
import type { TypeNames } from './type-names.ts';

const ROLES: Record<string, Role> = { out: 'output', reduce: 'accumulator', vout: 'vout', iter: 'input' };
const MAX_SIZE = 2 ** 31 - 1;

export function parseSize(cursor: Cursor): number {
  const { place } = cursor.peek();
  const size = Number(
    parseConstant(cursor, (name) => {
      throw unknown(name.place, 'name', name.text, [], 'A size is a constant whole number.');
    }),
  );
  if (size < 1) throw new BrookError(place, `A size is at least 1, not ${size}.`);
  if (size > MAX_SIZE) throw new BrookError(place, `A size is less than 2**31, not ${size}.`);
  return size;
}

/** After `[`. */
function parseExtent(cursor: Cursor): number | null {
  const extent = cursor.sees(']') ? null : parseSize(cursor);
  cursor.expect(']');
  return extent;
}

/** After `<`. A constant expression would take the closing `>` for an operator, so each extent is one token. */
function parseShape(cursor: Cursor, name: string): number[] {
  if (!/^(name|number)$/.test(cursor.peek().kind) || ![',', '>'].includes(cursor.peek(1).text)) {
    cursor.expect('>');
    return [];
  }
  return cursor.list('>', () => {
    const token = cursor.next();
    if (token.kind === 'number') return parseSize(new Cursor([token], token.place));
    throw new BrookError(token.place, `Write ${name}<>. A stream gets its shape from its argument.`);
  });
}

export function parseParameter(cursor: Cursor, types: TypeNames, scope: Scope): Variable {
  const isConst = cursor.accept('const');
  const mode = Object.keys(ROLES).find((word) => cursor.accept(word));
  const limit = (mode === 'vout' && cursor.accept('[') && parseExtent(cursor)) || undefined;
  const type = types.parseValue(cursor);
  const name = cursor.name('the name of a parameter');
  const isStream = cursor.accept('<');
  const extents: Variable['extents'] = isStream ? parseShape(cursor, name.text) : [];
  while (!isStream && cursor.accept('[')) extents.push(parseExtent(cursor));
  const isIndexed = !isStream && extents.length > 0;
  // Streams have three dimensions at most, and a gather takes one of lower rank as if its slower extents were 1.
  const rank = extents.length - Number(isIndexed && !mode && (extents[0] ?? 1) === 1);
  if (rank > 3) throw leftOut(name.place, 'A stream of more than three dimensions');
  if (isIndexed && mode && mode !== 'out')
    throw new BrookError(name.place, `Write ${mode} ${declaredName(type)} ${name.text}<>.`);
  if (leavesOf(type).some((leaf) => leaf.type.scalar === 'double' && leaf.type.width > 2))
    throw new BrookError(name.place, 'A vector of doubles has two components in a parameter. Use a struct for more.');
  let role = mode ? ROLES[mode] : isStream ? 'input' : 'uniform';
  if (isIndexed) role = mode ? 'scatter' : 'gather';
  const variable = scope.declare(name, { role, type, isConst, extents, limit, isIterator: mode === 'iter' });
  if (role === 'vout')
    variable.count = {
      name: `${name.text}_count`,
      namesakes: 0,
      role: 'count',
      type: vector('uint'),
      isConst,
      extents: [],
    };
  return variable;
}
