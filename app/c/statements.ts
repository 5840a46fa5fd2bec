// Reads the body of a function as a tree, as far as following its whole numbers and pointers needs.
import { PRECEDENCE } from './constant.ts';
import { Cursor } from './cursor.ts';
import { ASSIGNMENT, SourceError, type Token } from './tokens.ts';

export type Expr =
  | { kind: 'literal' | 'name'; text: string }
  | { kind: 'call'; name: string; operands: Expr[] }
  | { kind: 'list'; operands: Expr[] }
  | { kind: 'cast'; type: Token[]; operand: Expr }
  | { kind: 'sizeof'; type: Token[] }
  | { kind: 'member'; name: string; operand: Expr }
  /** `a[i]` is `*(a + i)`, and `a->b` is `(*a).b`. */
  | { kind: 'unary'; operator: string; operand: Expr }
  | { kind: 'binary'; operator: string; left: Expr; right: Expr }
  /** The operator of a plain assignment is empty. `i++` gives the value from before. */
  | { kind: 'assign'; operator: string; left: Expr; right: Expr; givesOld?: boolean }
  | { kind: 'conditional'; test: Expr; then: Expr; otherwise: Expr };

export type Statement =
  | { kind: 'block' | 'switch'; body: Statement[] }
  | { kind: 'declare'; name: string; type: Token[]; extents: Expr[]; value?: Expr }
  | { kind: 'if'; test: Expr; then: Statement; otherwise?: Statement }
  | { kind: 'loop'; test?: Expr; step?: Expr; body: Statement; testsLast?: boolean }
  | { kind: 'evaluate' | 'return' | 'break' | 'continue'; value?: Expr };

const ONE: Expr = { kind: 'literal', text: '1' };
/** A chain of operators makes a tree as deep as it is long. */
const MAX_CHAIN = 200;
const dereferenced = (operand: Expr): Expr => ({ kind: 'unary', operator: '*', operand });

class Parser {
  private readonly cursor: Cursor;
  private readonly isTypeWord: (word: string) => boolean;
  /** Each local variable gets a name of its own, so that a reader of the tree needs no scopes. */
  private readonly names = new Map<string, string>();
  /** What each declaration of the open scopes hides. */
  private readonly hidden: [name: string, outer: string][] = [];

  constructor(tokens: Token[], isTypeWord: (word: string) => boolean) {
    const code = tokens.filter(({ kind }) => kind !== 'directive');
    this.cursor = new Cursor(code, tokens[0].place, 64);
    this.isTypeWord = isTypeWord;
  }

  statement(): Statement {
    return this.cursor.nested(() => this.unnested());
  }

  private unnested(): Statement {
    const { cursor } = this;
    this.attributes();
    const { text, kind } = cursor.peek();
    if (cursor.accept('{')) return this.scoped(() => this.until('}'));
    if (cursor.accept('if')) {
      const [test, then] = [this.bracketed(), this.statement()];
      return { kind: 'if', test, then, otherwise: cursor.accept('else') ? this.statement() : undefined };
    }
    if (cursor.accept('while')) return { kind: 'loop', test: this.bracketed(), body: this.statement() };
    if (cursor.accept('do')) {
      const body = this.statement();
      cursor.expect('while');
      return { kind: 'loop', body, test: this.bracketed(), testsLast: true };
    }
    if (cursor.accept('for')) {
      cursor.expect('(');
      return this.scoped(() => [
        this.statement(),
        { kind: 'loop', test: this.upTo(';'), step: this.upTo(')'), body: this.statement() },
      ]);
    }
    if (cursor.accept('switch'))
      return { kind: 'switch', body: [{ kind: 'evaluate', value: this.bracketed() }, this.statement()] };
    if (cursor.accept('case') || (kind === 'name' && cursor.peek(1).text === ':'))
      return { kind: 'evaluate', value: this.upTo(':') };
    if (text === 'return' || text === 'break' || text === 'continue') {
      cursor.next();
      return { kind: text, value: this.upTo(';') };
    }
    const isDeclaration = this.isTypeWord(text) || (kind === 'name' && cursor.peek(1).kind === 'name');
    return isDeclaration ? this.declaration() : { kind: 'evaluate', value: this.upTo(';') };
  }

  private scoped(read: () => Statement[]): Statement {
    const start = this.hidden.length;
    const body = read();
    for (const [name, outer] of this.hidden.splice(start).reverse()) this.names.set(name, outer);
    return { kind: 'block', body };
  }

  private until(closer: string): Statement[] {
    const body: Statement[] = [];
    while (!this.cursor.accept(closer)) body.push(this.statementOrGap());
    return body;
  }

  /** A statement without braces that is too rare to be read, as much of C++ is, need not hide those around it. */
  private statementOrGap(): Statement {
    const { cursor } = this;
    const start = cursor.at;
    try {
      return this.statement();
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      cursor.at = start;
      while (!cursor.accept(';')) if (cursor.isDone || /^[{}]$/.test(cursor.next().text)) throw error;
      return { kind: 'evaluate' };
    }
  }

  private attributes(): void {
    while (this.cursor.accept('__attribute__')) this.bracketed();
  }

  private words(): Token[] {
    const words: Token[] = [];
    for (this.attributes(); this.cursor.peek().kind === 'name' || this.cursor.sees('*'); this.attributes())
      words.push(this.cursor.next());
    return words;
  }

  private declaration(): Statement {
    const { cursor } = this;
    let shared: Token[] | undefined;
    const body = cursor.list(';', (): Statement => {
      const type = [...(shared ?? []), ...this.words()];
      const name = type.pop();
      if (!name) throw cursor.expected('a name');
      shared ??= type.filter(({ text }) => text !== '*');
      const extents: Expr[] = [];
      while (cursor.accept('[')) extents.push(this.upTo(']') ?? ONE);
      this.attributes();
      const value = cursor.accept('=') ? this.expression() : undefined;
      const own = `${name.text} ${name.place.line} ${cursor.at}`;
      this.hidden.push([name.text, this.names.get(name.text) ?? name.text]);
      this.names.set(name.text, own);
      return { kind: 'declare', name: own, type, extents, value };
    });
    return { kind: 'block', body };
  }

  private upTo(closer: string): Expr | undefined {
    const operands = this.cursor.list(closer, () => this.expression());
    return operands.length > 1 ? { kind: 'list', operands } : operands.at(0);
  }

  private bracketed(): Expr {
    this.cursor.expect('(');
    return this.upTo(')') ?? ONE;
  }

  private expression(): Expr {
    const { cursor } = this;
    return cursor.nested(() => {
      const left = this.binary(0);
      if (cursor.accept('?'))
        return { kind: 'conditional', test: left, then: this.upTo(':') ?? left, otherwise: this.expression() };
      if (!ASSIGNMENT.test(cursor.peek().text)) return left;
      return { kind: 'assign', operator: cursor.next().text.slice(0, -1), left, right: this.expression() };
    });
  }

  private binary(least: number): Expr {
    let left = this.unary();
    for (let level, count = 0; count++ < MAX_CHAIN && (level = PRECEDENCE.get(this.cursor.peek().text) ?? -1) >= least;)
      left = { kind: 'binary', operator: this.cursor.next().text, left, right: this.binary(level + 1) };
    return left;
  }

  private unary(): Expr {
    const { cursor } = this;
    const inner = (): Expr => cursor.nested(() => this.unary());
    const { text } = cursor.peek();
    if (cursor.accept('++') || cursor.accept('--'))
      return { kind: 'assign', operator: text[0], left: inner(), right: ONE };
    if (/^[-+~!*&]$/.test(text)) return { kind: 'unary', operator: cursor.next().text, operand: inner() };
    const isSize = cursor.accept('sizeof');
    if (!cursor.sees('(') || !this.isTypeWord(cursor.peek(1).text))
      return isSize ? { kind: 'call', name: text, operands: [inner()] } : this.postfix();
    cursor.next();
    const type = this.words();
    cursor.expect(')');
    return isSize ? { kind: 'sizeof', type } : { kind: 'cast', type, operand: inner() };
  }

  private postfix(): Expr {
    const { cursor } = this;
    let left = this.primary();
    for (let count = 0; count < MAX_CHAIN; count++) {
      const { text } = cursor.peek();
      if (cursor.accept('['))
        left = dereferenced({ kind: 'binary', operator: '+', left, right: this.upTo(']') ?? ONE });
      else if (cursor.accept('.') || cursor.accept('->'))
        left = { kind: 'member', name: cursor.next().text, operand: text === '.' ? left : dereferenced(left) };
      else if (cursor.accept('++') || cursor.accept('--'))
        left = { kind: 'assign', operator: text[0], left, right: ONE, givesOld: true };
      else break;
    }
    return left;
  }

  private primary(): Expr {
    const { cursor } = this;
    if (cursor.sees('(')) return this.bracketed();
    if (cursor.accept('{')) return { kind: 'list', operands: cursor.list('}', () => this.expression()) };
    const { kind, text } = cursor.peek();
    if (kind === 'symbol' || kind === 'end') throw cursor.expected('an expression');
    cursor.next();
    while (kind === 'quoted' && cursor.peek().kind === 'quoted') cursor.next();
    if (kind !== 'name') return { kind: 'literal', text };
    if (cursor.accept('(')) return { kind: 'call', name: text, operands: cursor.list(')', () => this.expression()) };
    return { kind: 'name', text: this.names.get(text) ?? text };
  }
}

/** `tokens` start with the body's brace. Throws `SourceError` for a slip, and for what is too rare to be read here. */
export function parseBody(tokens: Token[], isTypeWord: (word: string) => boolean): Statement {
  return new Parser(tokens, isTypeWord).statement();
}
