import { spell, type Token } from '../../c/tokens.ts';
import type { Span } from '../../c/tree.ts';

/** Two tokens that touched in the source may be one to the compiler, as in CUDA's `<<<`. */
function touch(before: Token | undefined, token: Token): boolean {
  if (!before || token.followsSpace || before.place.line !== token.place.line) return false;
  return before.place.column + before.text.length === token.place.column;
}

/** Replaces spans of tokens with text. Inner spans go first, since the text of an outer one is made from theirs. */
export class Rewriter {
  private readonly tokens: Token[];
  private readonly lines: string[];
  private readonly indices: Map<Token, number>;
  private readonly respelt = new Map<Token, string>();
  private readonly replaced = new Map<Token, { last: Token; text: string }>();

  constructor(tokens: Token[], source: string) {
    this.lines = source.split('\n');
    this.tokens = tokens;
    this.indices = new Map(tokens.map((token, at) => [token, at]));
  }

  /** Holds for the plain text too. */
  respell(token: Token, text: string): void {
    this.respelt.set(token, text);
  }

  replace({ first, last }: Span, text: string): void {
    this.replaced.set(first, { last, text });
  }

  wrap(span: Span, before: string, after = ''): void {
    this.replace(span, before + this.text(span) + after);
  }

  tokensOf({ first, last }: Span): Token[] {
    return this.tokens.slice(this.indexOf(first), this.indexOf(last) + 1);
  }

  /** For people: as the source has it, unless a macro made one of its ends. */
  written(span: Span): string {
    const { first, last } = span;
    const line = this.lines[first.place.line - 1] ?? '';
    const isThere = ({ text, place }: Token): boolean =>
      place.line === first.place.line && line.startsWith(text, place.column - 1);
    if (isThere(first) && isThere(last) && first.place.column <= last.place.column)
      return line.slice(first.place.column - 1, last.place.column - 1 + last.text.length);
    return spell(this.tokensOf(span));
  }

  text(span: Span): string {
    return this.print(span, true);
  }

  /** Without the replacements. */
  plain(span: Span): string {
    return this.print(span, false);
  }

  private indexOf(token: Token): number {
    const index = this.indices.get(token);
    if (index === undefined) throw new Error(`The token ${token.text} is not from this source.`);
    return index;
  }

  private print({ first, last }: Span, isReplaced: boolean): string {
    const { tokens } = this;
    let text = '';
    for (let [at, end] = [this.indexOf(first), this.indexOf(last)]; at <= end; at++) {
      const token = tokens[at];
      const replacement = isReplaced ? this.replaced.get(token) : undefined;
      const own = replacement?.text ?? this.respelt.get(token) ?? token.text;
      const isLine = token.kind === 'directive' && own !== '';
      text += isLine ? `\n${own}\n` : text === '' || touch(tokens[at - 1], token) ? own : ` ${own}`;
      if (replacement) at = this.indexOf(replacement.last);
    }
    return text;
  }
}
