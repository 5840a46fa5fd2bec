// Host programs keep OpenCL C in C++ raw strings, as in R"( ... )".

/** Comments and plain strings are matched only so that nothing inside them is taken for a raw string. */
const LEXEME =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\b(?:u8)?R"([^\s()\\]{0,16})\(([^]*?)(?:\)\1"|$)|"(?:[^"\\\n]|\\.)*"?|'\\?.'/g;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Only the code in a text's raw strings, at the same lines and columns. A text without any stays as it is. */
export function unwrapped(text: string): string {
  if (!text.includes('R"')) return text;
  const strings = [...text.matchAll(LEXEME)].filter((found) => /[;#]/.test(found.at(2) ?? ''));
  if (strings.length === 0) return text;
  let code = '';
  for (const { index, 0: whole, 2: inner } of strings)
    code += blank(text.slice(code.length, index + whole.indexOf('(') + 1)) + inner;
  return code.replace(/^ +$/gm, '');
}
