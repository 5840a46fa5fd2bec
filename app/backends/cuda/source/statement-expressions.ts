// `({ int t = f(x); t * t; })`, which every OpenCL compiler built on Clang takes, and NVRTC does not.
import { closerOf, has, openerOf, SourceError, type Token } from '../../../c/tokens.ts';
import { textAt, type Edits } from './words.ts';

const HAS_NO_VALUE = /^(if|else|for|while|do|switch|;|\})$/;

/** Of the block that closes at `close`. */
function lastStatement(tokens: Token[], close: number): number {
  let at = close - 1;
  while (!/^[;{}]$/.test(tokens[at - 1].text))
    at = /^[)\]]$/.test(tokens[at - 1].text) ? openerOf(tokens, at - 1) : at - 1;
  return at;
}

/** Each becomes a lambda that is called at once. It wraps the other edits, so it comes after them. */
export function translateStatementExpressions(tokens: Token[], edits: Edits): void {
  tokens.forEach((token, open) => {
    if (token.text !== '{' || tokens[open - 1]?.text !== '(') return;
    const close = closerOf(tokens, open);
    if (has(tokens.slice(open, close), /^return$/))
      throw new SourceError(token.place, 'unsupported: On CUDA, a statement expression cannot hold a return.');
    if (tokens[close - 1]?.text === ';') {
      const last = lastStatement(tokens, close);
      if (!HAS_NO_VALUE.test(tokens[last].text)) edits.set(tokens[last], `return ${textAt(tokens, last, edits)}`);
    }
    edits.set(token, '[&]() {').set(tokens[close], '}()');
  });
}
