// NVRTC cannot stop after its own preprocessor, and macros may hide all that the translation must see.
import { constantValue } from './constant.ts';
import { define, expand, type Macros } from './macros.ts';
import { isWord, SourceError, spell, tokenLines, type Token } from './tokens.ts';

/** A condition with 1 or 0 in place of each `defined X`. */
export function withDefined(operand: Token[], macros: Macros): Token[] {
  const tested: Token[] = [];
  for (let at = 0; at < operand.length; at++) {
    const token = operand[at];
    const isBracketed = operand[at + 1]?.text === '(';
    if (token.text === 'defined') {
      tested.push({ ...token, text: macros.has(operand[at + (isBracketed ? 2 : 1)]?.text) ? '1' : '0' });
      at += isBracketed ? 3 : 1;
    } else tested.push(token);
  }
  return tested;
}

function holds(directive: Token, operand: Token[], macros: Macros): boolean {
  if (directive.text.endsWith('def')) return macros.has(operand[0]?.text) !== directive.text.endsWith('ndef');
  const numbers = expand(macros, withDefined(operand, macros)).map((token) =>
    isWord(token) ? { ...token, text: token.text === 'true' ? '1' : '0' } : token,
  );
  return constantValue(numbers, directive) !== 0n;
}

/** `_Pragma("unroll")` becomes one token, as `#pragma unroll` does. */
function withPragmas(tokens: Token[], macros: Macros): Token[] {
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const quoted = tokens[at].text === '_Pragma' && tokens[at + 2]?.text;
    result.push(quoted ? pragma(tokens[at], tokenLines(quoted.slice(1, -1)).flat(), macros) : tokens[at]);
    if (quoted) at += 3;
  }
  return result;
}

function pragma(place: Token, operand: Token[], macros: Macros): Token {
  return { ...place, text: `#pragma ${spell(operand[0]?.text === 'unroll' ? expand(macros, operand) : operand)}` };
}

/**
 * The tokens that a C compiler would parse. `predefined` holds directives that come first.
 * With `isLenient`, what only NVRTC can judge, such as its own headers, is passed over.
 */
export function preprocess(source: string, predefined: string, { isLenient = false } = {}): Token[] {
  const macros: Macros = new Map();
  const open: { directive: Token; isActive: boolean; wasTaken: boolean }[] = [];
  const parts: Token[][] = [];
  let text: Token[][] = [];

  function branch(directive: Token, operand: Token[]): void {
    if (directive.text.startsWith('if')) {
      open.push({ directive, isActive: false, wasTaken: open.at(-1)?.isActive === false });
    }
    const inner = directive.text === 'endif' ? open.pop() : open.at(-1);
    if (!inner) throw new SourceError(directive, `#${directive.text} without #if`);
    if (directive.text === 'endif') return;
    inner.isActive = !inner.wasTaken && (directive.text === 'else' || holds(directive, operand, macros));
    inner.wasTaken ||= inner.isActive;
  }

  function obey(directive: Token, operand: Token[]): void {
    parts.push(withPragmas(expand(macros, text.flat()), macros));
    text = [];
    if (directive.text === 'define' && isWord(operand[0])) define(macros, operand);
    else if (directive.text === 'undef') macros.delete(operand[0]?.text);
    else if (directive.text === 'pragma') parts.push([pragma(directive, operand, macros)]);
    else if (isLenient || /^(line|warning|\d+)$/.test(directive.text)) return;
    else if (directive.text === 'error') throw new SourceError(directive, spell(operand));
    else if (directive.text === 'include') throw new SourceError(directive, `cannot find ${spell(operand)}`);
    else throw new SourceError(directive, `invalid directive #${directive.text}`);
  }

  for (const line of [...tokenLines(predefined), ...tokenLines(source)]) {
    const directive = line[0].text === '#' ? line.at(1) : null;
    if (directive && /^(if|ifn?def|elif|else|endif)$/.test(directive.text)) branch(directive, line.slice(2));
    else if (open.at(-1)?.isActive === false) continue;
    else if (directive) obey(directive, line.slice(2));
    else if (directive === null) text.push(line);
  }
  if (open.length > 0) throw new SourceError(open[0].directive, 'this #if lacks its #endif');
  return [...parts.flat(), ...withPragmas(expand(macros, text.flat()), macros)];
}
