import { Scope } from '../check/scope.ts';
import { BrookError } from '../error.ts';
import type { Arithmetic, Comparison, Expression } from '../tree.ts';
import type { Cursor } from './cursor.ts';
import { ExpressionParser } from './expressions.ts';
import { TypeNames } from './type-names.ts';

const OPERATIONS: Record<Arithmetic | Comparison, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => Math.trunc(a / b),
  '%': (a, b) => a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a * 2 ** b,
  '>>': (a, b) => Math.floor(a / 2 ** b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

function compute(node: Expression): number {
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'convert':
      return valueOf(node.of);
    case 'unary':
      return node.operator === '-' ? -valueOf(node.of) : ~valueOf(node.of);
    case 'arithmetic':
    case 'compare':
      return Number(OPERATIONS[node.operator](valueOf(node.left), valueOf(node.right)));
    case 'logical':
      return node.operator === '&&'
        ? valueOf(node.left) && valueOf(node.right)
        : valueOf(node.left) || valueOf(node.right);
    case 'choice':
      return valueOf(valueOf(node.test) ? node.then : node.otherwise);
    default:
      return NaN;
  }
}

function valueOf(node: Expression): number {
  const value = compute(node);
  if (!Number.isInteger(value)) throw new BrookError(node.place, 'This must be a constant whole number.');
  return value;
}

/** For `#if`, the extents of arrays and the size of a group. */
export function parseConstant(cursor: Cursor): number {
  return valueOf(new ExpressionParser(cursor, new TypeNames(), Scope.empty(cursor.peek().place)).single());
}
