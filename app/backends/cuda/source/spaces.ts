import { declaredName, isAttribute, statementFrom } from './declarations.ts';
import { closerOf, SourceError, splitAtCommas, type Token } from './tokens.ts';
import { textAt, type Edits } from './words.ts';

/** Whether the qualifier before these tokens belongs to what a pointer points to, rather than to a variable. */
function reachesStar(declarator: Token[]): boolean {
  for (let at = 0; at < declarator.length && !/^[[=]$/.test(declarator[at].text); at++) {
    if (declarator[at].text === '*') return true;
    if (declarator[at].text === '{') at = closerOf(declarator, at);
    else if (isAttribute(declarator[at])) at = closerOf(declarator, at + 1);
  }
  return false;
}

/**
 * Places `__local` and `__constant` variables. On pointers the qualifiers just go, since CUDA's are generic.
 * Gives the names of those that take constant memory.
 */
export function translateSpaces(tokens: Token[], edits: Edits): string[] {
  const tables: string[] = [];
  let [brackets, braces, start] = [0, 0, 0];
  tokens.forEach((token, at) => {
    const { text } = token;
    brackets += text === '(' ? 1 : text === ')' ? -1 : 0;
    braces += text === '{' ? 1 : text === '}' ? -1 : 0;
    if (/^([;{}]|#.*)$/.test(text)) start = at + 1;
    if (!/^__(local|constant|constant__)$/.test(text) || brackets > 0) return;

    const before = tokens.slice(start, at).map((word) => word.text);
    const declarators = splitAtCommas(statementFrom(tokens, at + 1));
    const isPointer = reachesStar(declarators[0]);
    if (before.includes('typedef')) {
      if (isPointer || text !== '__local') return;
      throw new SourceError(token, 'unsupported: On CUDA, __local cannot be part of a typedef that is no pointer.');
    }
    if (text === '__local' && braces > 0 && declarators.some((other) => reachesStar(other) !== isPointer)) {
      throw new SourceError(token, 'unsupported: On CUDA, __local variables and pointers need separate declarations.');
    }
    if (isPointer) return;
    const isSampler = [...before, ...declarators[0].map((word) => word.text)].includes('sampler_t');
    const isTable = text !== '__local' && !isSampler && braces === 0;
    if (isTable) tables.push(...declarators.flatMap((declarator) => declaredName(declarator)?.text ?? []));
    const space = text === '__local' ? '__shared__' : isTable ? '__constant__' : '';
    // First, since the qualifier of a pointer that itself lies in that memory comes after the star.
    if (text !== '__constant__') edits.set(tokens[start], `${space} ${textAt(tokens, start, edits)}`);
  });
  return tables;
}
