// What OpenCL C's expressions have and C++'s lack.
import { namedLanes, SWIZZLE } from '../../../c/swizzles.ts';
import { ASSIGNMENT, closerOf, has, openerOf, SourceError, splitAtCommas, type Token } from '../../../c/tokens.ts';
import type { Unit } from '../../../c/unit.ts';
import { textAt, SCALAR_WORD, VECTOR_TYPE, type Edits } from './words.ts';

const STEP = /^(\+\+|--)$/;

/** As in `(int4)(int)x`, which is two casts. */
function isScalarType(unit: Unit, tokens: Token[]): boolean {
  return tokens.length > 0 && unit.resolved(tokens).every((word) => SCALAR_WORD.test(word));
}

/** `(float4)(a, b, c, d)`, which C++ would take for a cast of a comma expression, and `(pair){a, b}`. */
export function translateLiterals(unit: Unit, edits: Edits): void {
  const { tokens } = unit;
  tokens.forEach(({ text }, close) => {
    const next = tokens[close + 1]?.text;
    if (text !== ')' || !/^[({!]$/.test(next)) return;
    const open = openerOf(tokens, close);
    const before = tokens[open - 1];
    const type = tokens.slice(open + 1, close);
    if (open < 1 || (before.kind === 'name' && !/^(return|else|do)$/.test(before.text))) return;
    const words = unit.resolved(type).filter((word) => word !== 'const' && word !== '__private');
    const isVector = words.length === 1 && VECTOR_TYPE.test(words[0]);
    // A bool that is cast to a vector is -1, and `!a` is a bool only in C++.
    if (next === '!') return void (isVector && edits.set(tokens[close], ') +'));
    if (next === '(' && isScalarType(unit, tokens.slice(close + 2, closerOf(tokens, close + 1)))) return;
    if (next === '(' && !isVector) {
      const hasCommas = splitAtCommas(tokens.slice(close + 2, closerOf(tokens, close + 1))).length > 1;
      if (
        !hasCommas ||
        !words.some((word) => word.startsWith('__typeof__') || VECTOR_TYPE.test(word)) ||
        words.includes('*')
      )
        return;
      if (!words[0].startsWith('__typeof__'))
        throw new SourceError(tokens[open].place, 'unsupported: On CUDA, a vector literal needs a plain type name.');
    } else if (!isVector && before.text === ')' && tokens[openerOf(tokens, open - 1) - 1]?.kind === 'name') return;
    edits.set(tokens[open], next === '(' ? 'weir::literal<' : 'weir::itself<');
    edits.set(tokens[close], '>');
  });
}

/** A bool that is assigned to a vector, or returned as one, is -1 in each lane. */
export function translateBools({ tokens, declarations }: Unit, edits: Edits): void {
  const variables = declarations.filter(({ type }) => has(type, /^bool$/)).map(({ name }) => name);
  const parameters = tokens.filter((token, at) => token.kind === 'name' && tokens[at - 1]?.text === 'bool');
  const names = new Set(['true', 'false', ...[...variables, ...parameters].map((name) => name?.text)]);
  tokens.forEach((token, at) => {
    if (names.has(token.text) && /^(=|return)$/.test(tokens[at - 1]?.text) && /^[;,)]$/.test(tokens[at + 1]?.text))
      edits.set(token, `weir::assigned(${textAt(tokens, at, edits)})`);
  });
}

function selectorOf(name: string): string {
  const lanes = namedLanes(name);
  return lanes ? `weir::these_lanes<${lanes.join(', ')}>` : `weir::${name}_lanes`;
}

/** A name that some struct has too stays a member, unless it is among those that the compiler has `refused`. */
export function translateSwizzles({ tokens, declarations }: Unit, refused: Set<Token>, edits: Edits): void {
  const fields = declarations.flatMap(({ type, members }) => (has(type, /^enum$/) ? [] : (members ?? [])));
  const members = new Set([...fields.map(({ name }) => name?.text), ...'xyzw']);
  const isSelected = (at: number): boolean =>
    /^(\.|->)$/.test(tokens[at - 1]?.text) && SWIZZLE.test(tokens[at]?.text ?? '');
  for (let at = 0; at < tokens.length; at++) {
    if (!isSelected(at) || (members.has(tokens[at].text) && !refused.has(tokens[at]))) continue;
    const first = tokens[at];
    const isStepped = STEP.test(tokens[at - 3]?.text) && tokens[at - 2].kind === 'name';
    let selector = selectorOf(first.text);
    for (; isSelected(at + 2); at += 2) {
      selector = `weir::lanes_of<${selector}, ${selectorOf(tokens[at + 2].text)}>`;
      edits.set(tokens[at + 1], '').set(tokens[at + 2], '');
    }
    let after = at + 1;
    while (tokens[after]?.text === ')') after++;
    const isWritten = ASSIGNMENT.test(tokens[after]?.text) || isStepped || STEP.test(tokens[at + 1]?.text);
    edits.set(first, `${isWritten ? 'part' : 'pick'}<${selector}>()`);
  }
}

/** OpenCL takes a shift's count modulo the width, and CUDA does not. A small literal count needs no help. */
export function translateShifts(tokens: Token[], edits: Edits): void {
  tokens.forEach((token, at) => {
    if (!/^(<<|>>)=?$/.test(token.text)) return;
    const isSmall = parseInt(tokens[at + 1]?.text) < 32 && /^[);,\]]$/.test(tokens[at + 2]?.text);
    if (!isSmall) edits.set(token, `${token.text} weir::wrapped{} ${token.text.endsWith('=') ? '=' : token.text}`);
  });
}
