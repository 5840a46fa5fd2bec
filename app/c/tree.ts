// The body of a function as a tree. Each node knows its tokens, so that it can be rewritten.
import type { Token } from './tokens.ts';

/** Without any brackets around the whole. */
export interface Span {
  first: Token;
  last: Token;
}

export type ExprShape =
  | { kind: 'literal' | 'name'; text: string }
  /** `name` has no namespace or template arguments. A method, or anything else that is no plain name, has a `callee`. */
  | { kind: 'call'; name: string; operands: Expr[]; callee?: Expr }
  | { kind: 'list'; operands: Expr[] }
  | { kind: 'cast'; type: Token[]; operand: Expr }
  | { kind: 'sizeof'; type: Token[] }
  | { kind: 'member'; name: string; operand: Expr }
  /** `a[i]` is `*(a + i)`, and `a->b` is `(*a).b`. */
  | { kind: 'unary'; operator: string; operand: Expr }
  | { kind: 'binary'; operator: string; left: Expr; right: Expr }
  /** The operator of a plain assignment is empty. `i++` gives the value from before. */
  | { kind: 'assign'; operator: string; left: Expr; right: Expr; givesOld?: boolean }
  | { kind: 'conditional'; test: Expr; then: Expr; otherwise: Expr }
  /** A lambda, or GNU's `({ ... })`. */
  | { kind: 'statements'; body: Statement };

/** An implied node, such as the sum in `a[i]`, has the span of a neighbour and no text of its own. */
export type Expr = ExprShape & Span & { isImplied?: boolean };

export type StatementShape =
  /** A `for` is its first clause and its loop. A declaration has one statement for each name. */
  | { kind: 'block'; form: 'braces' | 'for' | 'declaration'; body: Statement[] }
  /** Its value, and then its statement. */
  | { kind: 'switch'; body: Statement[] }
  /** `name` is unique in its function, and `token` is as it is written. */
  | { kind: 'declare'; name: string; token: Token; type: Token[]; extents: Expr[]; value?: Expr }
  | { kind: 'if'; test: Expr; then: Statement; otherwise?: Statement; isConstant?: boolean }
  | { kind: 'loop'; test?: Expr; step?: Expr; body: Statement; testsLast?: boolean }
  /** `unread` is too rare to be read here, as much of C++ is. */
  | { kind: 'case' | 'label' | 'goto' | 'unread' }
  | { kind: 'evaluate' | 'return' | 'break' | 'continue'; value?: Expr };

export type Statement = StatementShape & Span;

export type ExprOf<Kind extends Expr['kind']> = Expr & { kind: Kind };
export type StatementOf<Kind extends Statement['kind']> = Statement & { kind: Kind };

export function operandsOf(node: Expr): Expr[] {
  if ('operands' in node) return 'callee' in node && node.callee ? [node.callee, ...node.operands] : node.operands;
  if ('operand' in node) return [node.operand];
  if ('left' in node) return [node.left, node.right];
  return node.kind === 'conditional' ? [node.test, node.then, node.otherwise] : [];
}
