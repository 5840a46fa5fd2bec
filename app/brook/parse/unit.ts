import { parseConstant } from '../../c/constant.ts';
import { Cursor } from '../../c/cursor.ts';
import { preprocess, type PreprocessOptions, type Source } from '../../c/preprocess.ts';
import type { Token } from '../../c/tokens.ts';
import { topOf } from '../../model/experiments/mistake.ts';
import { formatCount } from '../../model/format.ts';
import { isOverwritten } from '../check/overwritten.ts';
import { Scope } from '../check/scope.ts';
import { kindOf, requireReturn } from '../check/signatures.ts';
import { BrookError, leftOut, unknown, UnknownName } from '../error.ts';
import type { Kernel, Role, Unit, Variable } from '../tree.ts';
import { leavesOf, nameOf } from '../types.ts';
import { StatementParser } from './statements.ts';
import { TypeNames } from './type-names.ts';

const MAX_TOKENS = 500_000;
const MAX_NESTING = 100;
const MAX_KERNELS = 500;
const isKeyword = (text: string): boolean => text === 'kernel' || text === 'reduce';

function parseSize(cursor: Cursor): number {
  const { place } = cursor.peek();
  const size = Number(
    parseConstant(cursor, (name) => {
      throw unknown(name.place, 'name', name.text, [], 'A size is a constant whole number.');
    }),
  );
  if (size < 1) throw new BrookError(place, `A size is at least 1, not ${size}.`);
  return size;
}

function parseParameter(cursor: Cursor, types: TypeNames, scope: Scope): Variable {
  const isConst = cursor.accept('const');
  if (cursor.sees('vout')) throw leftOut(cursor.peek().place, 'A variable-length output (vout)');
  const mode = ['out', 'reduce', 'iter'].find((word) => cursor.accept(word));
  const type = types.parseValue(cursor);
  const name = cursor.name('the name of a parameter');
  const isStream = cursor.accept('<');
  if (isStream && /^(name|number)$/.test(cursor.peek().kind) && [',', '>'].includes(cursor.peek(1).text))
    throw new BrookError(cursor.peek().place, `Write ${name.text}<>. A stream gets its shape from its argument.`);
  if (isStream) cursor.expect('>');
  const extents: Variable['extents'] = [];
  while (!isStream && cursor.accept('[')) {
    extents.push(cursor.sees(']') ? null : parseSize(cursor));
    cursor.expect(']');
  }
  if (extents.length > 3) throw leftOut(name.place, 'A stream of more than three dimensions');
  if (extents.length > 0 && mode && mode !== 'out')
    throw new BrookError(name.place, `Write ${mode} ${nameOf(type)} ${name.text}<>.`);
  if (leavesOf(type).some((leaf) => leaf.type.scalar === 'double' && leaf.type.width > 2))
    throw new BrookError(name.place, 'A vector of doubles has two components in a parameter. Use a struct for more.');
  let role: Role = isStream || mode === 'iter' ? 'input' : 'uniform';
  if (extents.length > 0) role = mode ? 'scatter' : 'gather';
  else if (mode === 'out' || mode === 'reduce') role = mode === 'out' ? 'output' : 'accumulator';
  return scope.declare(name, { role, type, isConst, extents, isIterator: mode === 'iter' });
}

/** Looks ahead to the end of the kernel, since the answer decides the type of every literal in it. */
function mentionsDouble(cursor: Cursor, types: TypeNames, earlier: Map<string, Kernel>): boolean {
  for (let ahead = 0, depth = 0; cursor.peek(ahead).kind !== 'end'; ahead++) {
    const { text } = cursor.peek(ahead);
    if (types.holdsDouble(text) || earlier.get(text)?.usesDouble) return true;
    if (text === '{') depth++;
    if ((text === '}' && --depth <= 0) || (text === ';' && depth === 0)) break;
  }
  return false;
}

/** Null for a prototype. */
function parseKernel(cursor: Cursor, types: TypeNames, earlier: Map<string, Kernel>): Kernel | null {
  const [start, usesDouble] = [cursor.at, mentionsDouble(cursor, types, earlier)];
  const keywords: string[] = [];
  const takeKeywords = (): void => {
    while (isKeyword(cursor.peek().text) && cursor.peek(1).text !== '(') keywords.push(cursor.next().text);
  };
  takeKeywords();
  if (cursor.peek(1).text === '(' && !types.starts(cursor.peek().text))
    throw new BrookError(cursor.peek().place, `A kernel needs a type: ${keywords[0]} void ${cursor.peek().text}(...).`);
  const result = types.parse(cursor);
  takeKeywords();
  const { text: name, place } = cursor.name('the name of the kernel');
  const scope = new Scope({ name, place, result, usesDouble }, earlier);
  const { kernel } = scope;
  cursor.expect('(');
  if (cursor.peek(1).text === ')') cursor.accept('void');
  kernel.parameters = cursor.list(')', () => parseParameter(cursor, types, scope));
  if (cursor.accept(';')) return null;
  if (earlier.has(name)) throw new BrookError(place, `There is already a kernel ${name}.`);
  if (earlier.size >= MAX_KERNELS) throw new BrookError(place, `A source has at most ${MAX_KERNELS} kernels.`);
  kernel.kind = kindOf(kernel, keywords.includes('reduce'));
  kernel.body = new StatementParser(cursor, types, scope).kernelBody();
  requireReturn(kernel);
  kernel.overwritten = new Set(
    kernel.parameters.filter((each) => each.role === 'output' && isOverwritten(each, kernel.body)),
  );
  if ((kernel.tokenCount += cursor.at - start) > MAX_TOKENS)
    throw new BrookError(place, `With its calls inlined, ${name} has more than ${formatCount(MAX_TOKENS)} tokens.`);
  return kernel;
}

function parseAttribute(cursor: Cursor): number[] {
  for (const text of ['Attribute', '[', 'GroupSize', '(']) cursor.expect(text);
  const group = cursor.list(')', () => parseSize(cursor));
  cursor.expect(']');
  return group;
}

/** No C has `kernel` or `reduce` followed by a name, so all else can be passed over as the host's. */
function startsKernel(cursor: Cursor, types: TypeNames): boolean {
  const keywordAt = Number(types.starts(cursor.peek().text));
  return isKeyword(cursor.peek(keywordAt).text) && cursor.peek(keywordAt + 1).kind === 'name';
}

/** What is meant for a kernel would otherwise be passed over in silence. */
function refuseLookalike(cursor: Cursor): void {
  const { text, place } = cursor.peek();
  if (cursor.peek(1).text !== 'void' || cursor.peek(3).text !== '(') return;
  if (text === '__kernel' || text === '__global__')
    throw new BrookError(
      place,
      `${text} is not Brook. Name the file ${text === '__kernel' ? '.cl' : '.cu'}, or write kernel.`,
    );
  if (/^(kernal|Kernel|kenrel|kernl|Reduce)$/.test(text)) throw unknown(place, 'keyword', text, ['kernel', 'reduce']);
}

/** Pragmas are the host's. Names pass into OpenCL C, where not every driver takes `$` or letters beyond ASCII. */
function inBrook(token: Token): Token | Token[] {
  if (token.kind === 'directive') return [];
  return token.kind === 'name' && /\W/.test(token.text) ? { ...token, kind: 'symbol' } : token;
}

/** Preprocesses, parses and checks. Throws `BrookError`. */
export function parseUnit(sources: Source[], surroundings: Pick<PreprocessOptions, 'macros' | 'header'> = {}): Unit {
  const absent: string[] = [];
  const noting = (name: string, from: string): Source | null => {
    const found = surroundings.header?.(name, from) ?? null;
    if (!found) absent.push(name);
    return found;
  };
  const tokens = preprocess(sources, { ...surroundings, header: noting, maxTokens: MAX_TOKENS }).flatMap(inBrook);
  try {
    return parseKernels(new Cursor(tokens, topOf(sources[0].file), MAX_NESTING));
  } catch (error) {
    throw error instanceof UnknownName ? error.explained(tokens, absent) : error;
  }
}

function parseKernels(cursor: Cursor): Unit {
  const [types, kernels] = [new TypeNames(), new Map<string, Kernel>()];
  while (!cursor.isDone) {
    const group = cursor.sees('Attribute') && cursor.peek(2).text === 'GroupSize' ? parseAttribute(cursor) : null;
    if (startsKernel(cursor, types)) {
      const kernel = parseKernel(cursor, types, kernels);
      if (kernel) kernels.set(kernel.name, Object.assign(kernel, { group }));
    } else if (group) throw cursor.expected('a kernel');
    else if (cursor.sees('typedef') || (cursor.sees('struct') && cursor.peek(2).text === '{')) types.define(cursor);
    else {
      refuseLookalike(cursor);
      cursor.next();
    }
  }
  return { structs: types.structs, kernels: [...kernels.values()] };
}
