// Host programs keep OpenCL C in C++ raw strings, as in R"( ... )".

/** Comments and plain strings are matched only so that nothing inside them is taken for a raw string. */
const LEXEME =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\b(?:u8)?R"([^\s()\\]{0,16})\(([^]*?)(?:\)\1"|$)|"(?:[^"\\\n]|\\.)*"?|'\\?.'/g;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Whether it ends a branch that began outside it. Then an `#if` hides the string's opening from OpenCL's compiler. */
function leavesBranch(inner: string): boolean {
  let depth = 0;
  for (const [, word] of inner.matchAll(/^[ \t]*#[ \t]*(if|el|endif)/gm)) {
    if (word !== 'if' && depth === 0) return true;
    depth += Number(word === 'if') - Number(word === 'endif');
  }
  return false;
}

/** Only the code in a text's raw strings, at the same lines and columns. A text without any stays as it is. */
export function unwrapped(text: string): string {
  if (!text.includes('R"')) return text;
  const strings = [...text.matchAll(LEXEME)].filter((found) => /[;#]/.test(found.at(2) ?? ''));
  // One program may be cut into several strings anywhere, also inside a branch.
  if (strings.length === 0 || leavesBranch(strings.map((found) => found[2]).join('\n'))) return text;
  let code = '';
  for (const { index, 0: whole, 2: inner } of strings)
    code += blank(text.slice(code.length, index + whole.indexOf('(') + 1)) + inner;
  return code.replace(/^ +$/gm, '');
}
