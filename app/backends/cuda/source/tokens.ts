export interface Token {
  text: string;
  line: number;
  column: number;
  /** White space precedes it. */
  isSpaced: boolean;
  /** The macros that it came from, which it may not call again. */
  hidden?: ReadonlySet<string>;
}

/** A mistake that is found before NVRTC sees the source. */
export class SourceError extends Error {
  readonly token: Token;

  constructor(token: Token, message: string) {
    super(message);
    this.token = token;
  }
}

const BLANK = String.raw`(?:[^\S\n]|\\\r?\n|\/\/(?:\\\r?\n|[^\n])*|\/\*[^]*?\*\/)+`;
const LITERAL = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.?\d(?:[eEpP][+-]|[\w.])*`;
const PUNCTUATOR = String.raw`\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||##|::|[-+*/%&|^<>=!]=`;
const PIECE = new RegExp(String.raw`(${BLANK})|\n|${LITERAL}|[\p{L}_$][\p{L}\w$]*|${PUNCTUATOR}|[^]`, 'gu');

/** The tokens of each line. A line goes on past a backslash and through a comment. */
export function tokenLines(source: string): Token[][] {
  const lines: Token[][] = [[]];
  let [line, lineStart, isSpaced] = [1, 0, true];
  for (const { 0: text, 1: blank, index } of source.matchAll(PIECE)) {
    if (text === '\n') lines.push([]);
    else if (!blank) lines[lines.length - 1].push({ text, line, column: index - lineStart + 1, isSpaced });
    isSpaced = Boolean(blank) || text === '\n';
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      [line, lineStart] = [line + 1, index + at + 1];
    }
  }
  return lines.filter((tokens) => tokens.length > 0);
}

export function isWord(token: Token | undefined): boolean {
  return /^[\p{L}_$]/u.test(token?.text ?? '');
}

export function spell(tokens: Token[]): string {
  return tokens.map(({ text, isSpaced }, at) => (at > 0 && isSpaced ? ` ${text}` : text)).join('');
}

export function depthChange({ text }: Token): number {
  return text.length > 1 ? 0 : '([{'.includes(text) ? 1 : ')]}'.includes(text) ? -1 : 0;
}

function partnerOf(tokens: Token[], at: number, step: 1 | -1): number {
  if (!tokens[at] || depthChange(tokens[at]) !== step) return at;
  for (let depth: number = step; depth !== 0 && tokens[(at += step)];) depth += depthChange(tokens[at]);
  return at;
}

/** Where the bracket at `at` is closed: past the end if it never is, and `at` itself if it opens nothing. */
export function closerOf(tokens: Token[], at: number): number {
  return partnerOf(tokens, at, 1);
}

export function openerOf(tokens: Token[], at: number): number {
  return partnerOf(tokens, at, -1);
}

export function splitAtCommas(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth === 0 && token.text === ',') parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}
