import { closerOf, openerOf } from '../../../app/c/tokens.ts';
import type { Token } from './live-code.ts';

/** Replaces the source from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

const KEYWORD = /^(return|else|do|case|sizeof|if|for|while|switch)$/;
const CLOSER = /^[)\]};,]$/;

/** One token of a body, with the little of C's grammar that the mutators need. Offsets count from that token. */
export class Cursor {
  private readonly source: string;
  private readonly tokens: Token[];
  private readonly at: number;

  constructor(source: string, tokens: Token[], at: number) {
    this.source = source;
    this.tokens = tokens;
    this.at = at;
  }

  /** Empty outside the body. */
  word(offset = 0): string {
    return this.tokens[this.at + offset]?.text ?? '';
  }

  /** Whether the tokens from `offset` on are these. */
  reads(words: string, offset = 0): boolean {
    return words.split(' ').every((word, at) => this.word(offset + at) === word);
  }

  isName(offset = 0): boolean {
    return /^[A-Za-z_]/.test(this.word(offset)) && !KEYWORD.test(this.word(offset));
  }

  /** Whether a value ends here, which makes a sign after it an operator between two. */
  endsValue(offset: number): boolean {
    return this.isName(offset) || /^(\.?\d|[)\]])/.test(this.word(offset));
  }

  startsStatement(offset = 0): boolean {
    const before = this.word(offset - 1);
    if (before === ')') return KEYWORD.test(this.word(this.partner(offset - 1) - 1));
    return /^([{};]|else|)$/.test(before);
  }

  partner(offset: number): number {
    const partnerOf = /^[)\]}]$/.test(this.word(offset)) ? openerOf : closerOf;
    return partnerOf(this.tokens, this.at + offset) - this.at;
  }

  /** The last token of the expression that starts at `offset`. Outside brackets, `stop` ends it too. */
  endOfExpression(offset: number, stop?: RegExp): number {
    let next = offset;
    while (this.word(next) && !CLOSER.test(this.word(next)) && (next === offset || !stop?.test(this.word(next))))
      next = this.partner(next) + 1;
    return next - 1;
  }

  text(from: number, to: number): string {
    const { start, end } = this.replace(from, to, '');
    return this.source.slice(start, end);
  }

  replace(from: number, to: number, text: string): Edit {
    const place = (offset: number): Token => this.tokens[Math.min(this.at + offset, this.tokens.length - 1)];
    return { start: place(from).start, end: place(to).end, text };
  }
}
