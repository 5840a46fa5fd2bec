import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError } from '../error.ts';

export interface Token {
  kind: 'name' | 'number' | 'quoted' | 'symbol' | 'end';
  text: string;
  place: Place;
  startsLine: boolean;
  followsSpace: boolean;
}

export const MAX_TOKENS = 500_000;

/** Any character is some token, since host code may hold anything. */
const LEXEME = new RegExp(
  [
    /(?<space>[^\S\n]+|\\[ \t]*\n|\/\/[^\n]*(?:(?<=\\)\n[^\n]*)*|\/\*[^]*?\*\/)/,
    /(?<newline>\n)/,
    /(?<name>[A-Za-z_]\w*)/,
    /(?<number>\.?\d(?:[eE][+-]|[\w.]){0,400})/,
    /(?<quoted>"(?:\\[^]|[^"\\\n]){0,4096}"|'(?:\\.|[^'\\\n]){1,8}')/,
    /\/\*|<<=|>>=|\.\.\.|##|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|[^]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

export function tokenize(source: string, file: string): Token[] {
  const tokens: Token[] = [];
  let [line, lineStart, startsLine, followsSpace] = [1, 0, true, false];
  for (const { 0: text, index, groups = {} } of source.matchAll(LEXEME)) {
    const place = { file, line, column: index - lineStart + 1 };
    if (text === '/*') throw new BrookError(place, 'This comment never ends. Close it with */.');
    if (tokens.length >= MAX_TOKENS) throw tooLong(place);
    if (groups.space || groups.newline) {
      startsLine ||= text === '\n';
      followsSpace = true;
    } else {
      const kind = groups.name ? 'name' : groups.number ? 'number' : groups.quoted ? 'quoted' : 'symbol';
      tokens.push({ kind, text, place, startsLine, followsSpace });
      startsLine = followsSpace = false;
    }
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
      [line, lineStart] = [line + 1, index + at + 1];
  }
  return tokens;
}

export function tooLong(place: Place): BrookError {
  return new BrookError(
    place,
    `A Brook source has at most ${MAX_TOKENS.toLocaleString('en-US')} tokens, with its headers and macros expanded.`,
  );
}
