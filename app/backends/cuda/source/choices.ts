import { ASSIGNMENT, closerOf, depthChange, openerOf, type Token } from '../../../c/tokens.ts';
import { textAt, type Edits } from './words.ts';

function conditionStart(tokens: Token[], question: number): number {
  let at = question - 1;
  for (; at >= 0; at--) {
    const { text } = tokens[at];
    if (depthChange(tokens[at]) > 0 || /^([;,?:}]|return|else|do|#.*)$/.test(text) || ASSIGNMENT.test(text)) break;
    if (depthChange(tokens[at]) < 0) at = openerOf(tokens, at);
  }
  return at + 1;
}

/** Where the operand that starts at `at` ends. Only the middle one may hold commas. */
function operandEnd(tokens: Token[], at: number, isMiddle: boolean): number {
  for (let inner = 0; at < tokens.length; at++) {
    const { text } = tokens[at];
    inner += text === '?' ? 1 : text === ':' ? -1 : 0;
    if (inner < 0 || depthChange(tokens[at]) < 0 || text === ';' || (text === ',' && !isMiddle && inner === 0)) break;
    at = closerOf(tokens, at);
  }
  return at;
}

/**
 * `?:` on a vector chooses lane by lane, and C++ cannot overload it. Only the compiler knows which conditions are
 * vectors, so this rewrites those that it has `refused`.
 */
export function translateChoices(tokens: Token[], refused: Set<Token>, edits: Edits): void {
  tokens.forEach((token, question) => {
    if (token.text !== '?' || refused.size === 0) return;
    const start = conditionStart(tokens, question);
    if (!tokens.slice(start, question + 1).some((part) => refused.has(part))) return;
    const colon = operandEnd(tokens, question + 1, true);
    if (tokens[colon]?.text !== ':') return;
    const last = operandEnd(tokens, colon + 1, false) - 1;
    if (last >= tokens.length) return;
    edits.set(tokens[start], `weir::choose(${textAt(tokens, start, edits)}`);
    edits.set(token, ', [&] { return').set(tokens[colon], '; }, [&] { return');
    edits.set(tokens[last], `${textAt(tokens, last, edits)}; })`);
  });
}
