import { Cursor } from '../../c/cursor.ts';
import { preprocess, type PreprocessOptions, type Source } from '../../c/preprocess.ts';
import type { Token } from '../../c/tokens.ts';
import { topOf } from '../../model/experiments/mistake.ts';
import { formatCount } from '../../model/format.ts';
import { isOverwritten } from '../check/overwritten.ts';
import { Scope } from '../check/scope.ts';
import { kindOf, requireReturn } from '../check/signatures.ts';
import { BrookError, unknown, UnknownName } from '../error.ts';
import type { Kernel, Refused, Unit } from '../tree.ts';
import { parseParameter, parseSize } from './parameters.ts';
import { StatementParser } from './statements.ts';
import { TypeNames } from './type-names.ts';

const MAX_TOKENS = 500_000;
const MAX_NESTING = 100;
const MAX_KERNELS = 500;
const isKeyword = (text: string): boolean => text === 'kernel' || text === 'reduce';

/** Looks ahead to the end of the kernel, since the answer decides the type of every literal in it. */
function mentionsDouble(cursor: Cursor, types: TypeNames, earlier: Scope['earlier']): boolean {
  for (let ahead = 0, depth = 0; cursor.peek(ahead).kind !== 'end'; ahead++) {
    const { text } = cursor.peek(ahead);
    const called = earlier.get(text);
    if (types.holdsDouble(text) || (called && 'usesDouble' in called && called.usesDouble)) return true;
    if (depth > 0 && text === 'kernel' && types.starts(cursor.peek(ahead + 1).text)) break;
    if (text === '{') depth++;
    if ((text === '}' && --depth <= 0) || (text === ';' && depth === 0)) break;
  }
  return false;
}

/** Null for a prototype. */
function parseKernel(
  cursor: Cursor,
  types: TypeNames,
  earlier: Scope['earlier'],
  group: Kernel['group'],
): Kernel | null {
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
  const kernel = Object.assign(scope.kernel, { group });
  cursor.expect('(');
  if (cursor.peek(1).text === ')') cursor.accept('void');
  kernel.parameters = cursor.list(')', () => parseParameter(cursor, types, scope));
  if (cursor.accept(';')) return null;
  const namesake = earlier.get(name);
  if (namesake)
    throw 'error' in namesake ? namesake.error : new BrookError(place, `There is already a kernel ${name}.`);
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

const startsAttribute = (cursor: Cursor): boolean => cursor.sees('Attribute') && cursor.peek(2).text === 'GroupSize';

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

/** Preprocesses, parses and checks. Throws `BrookError` for a mistake that is in no one kernel. */
export function parseUnit(sources: Source[], surroundings: Pick<PreprocessOptions, 'macros' | 'header'> = {}): Unit {
  const absent: string[] = [];
  const noting = (name: string, from: string): Source | null => {
    const found = surroundings.header?.(name, from) ?? null;
    if (!found) absent.push(name);
    return found;
  };
  const tokens = preprocess(sources, { ...surroundings, header: noting, maxTokens: MAX_TOKENS }).flatMap(inBrook);
  const explain = (error: BrookError): BrookError =>
    error instanceof UnknownName ? error.explained(tokens, absent) : error;
  try {
    const unit = parseKernels(new Cursor(tokens, topOf(sources[0].file), MAX_NESTING));
    return { ...unit, refused: unit.refused.map((each) => ({ ...each, error: explain(each.error) })) };
  } catch (error) {
    throw error instanceof BrookError ? explain(error) : error;
  }
}

/** Passes a kernel that has this error, up to its end or, where a brace is missing, to the next kernel. */
function passRefused(cursor: Cursor, types: TypeNames, error: BrookError): Refused {
  const head: string[] = [];
  while (cursor.sees('*') || cursor.peek().kind === 'name') head.push(cursor.next().text);
  const name = head[head.length - 1];
  if (!cursor.sees('(')) throw error;
  while (!cursor.isDone && !cursor.sees('{') && !(cursor.sees(';') && cursor.peek(-1).text === ')')) cursor.next();
  const calls = new Set<string>();
  for (
    let depth = Number(cursor.accept('{'));
    depth > 0 && !cursor.isDone && !startsKernel(cursor, types) && !startsAttribute(cursor);
  ) {
    const { text } = cursor.next();
    depth += Number(text === '{') - Number(text === '}');
    if (cursor.sees('(') && text !== name) calls.add(text);
  }
  return { name, error, isVoid: head.includes('void') || head.length === 2, calls };
}

function parseOrRefuse(
  cursor: Cursor,
  types: TypeNames,
  earlier: Scope['earlier'],
  group: Kernel['group'],
): Kernel | Refused | null {
  const start = cursor.at;
  try {
    return parseKernel(cursor, types, earlier, group);
  } catch (error) {
    if (!(error instanceof BrookError)) throw error;
    cursor.at = start;
    return passRefused(cursor, types, error);
  }
}

function parseKernels(cursor: Cursor): Unit {
  const [types, kernels] = [new TypeNames(), new Map<string, Kernel | Refused>()];
  for (let count = 0; !cursor.isDone;) {
    const group = startsAttribute(cursor) ? parseAttribute(cursor) : null;
    if (startsKernel(cursor, types)) {
      const [{ place }, kernel] = [cursor.peek(), parseOrRefuse(cursor, types, kernels, group)];
      if (kernel && ++count > MAX_KERNELS) throw new BrookError(place, `A source has at most ${MAX_KERNELS} kernels.`);
      if (kernel) kernels.set(kernel.name, kernel);
    } else if (group) throw cursor.expected('a kernel');
    else if (cursor.sees('typedef') || (cursor.sees('struct') && cursor.peek(2).text === '{')) types.define(cursor);
    else {
      refuseLookalike(cursor);
      cursor.next();
    }
  }
  const all = [...kernels.values()];
  return {
    structs: types.structs,
    kernels: all.filter((each) => 'body' in each),
    refused: all.filter((each) => 'error' in each),
  };
}
