// Counts a statement's arithmetic beside it, and never around it: a wrapped product would no longer fuse with its sum,
// and the outputs would change.
import type { Expr } from '../../c/tree.ts';
import type { Work } from '../sites.ts';
import { mathCallOf } from './builtins.ts';
import type { Rewriter } from './rewriter.ts';
import type { Types } from './types.ts';

const DOUBLE_LITERAL = /^((\d+\.\d*|\.\d+)([eE][-+]?\d+)?|\d+[eE][-+]?\d+|M_(?!\w*_[FH]$)[A-Z\d_]+)$/;
const INSTRUCTIONS = { divide: 8, divideByConstant: 2 };

function isConstant(node: Expr): boolean {
  if (node.kind === 'binary') return isConstant(node.left) && isConstant(node.right);
  if (node.kind === 'unary') return '+-'.includes(node.operator) && isConstant(node.operand);
  if (node.kind === 'cast') return isConstant(node.operand);
  return node.kind === 'literal' || node.kind === 'sizeof' || (node.kind === 'name' && DOUBLE_LITERAL.test(node.text));
}

/** The literal that makes a constant a double. */
function doubleIn(node: Expr): string | undefined {
  if (node.kind === 'binary') return doubleIn(node.left) ?? doubleIn(node.right);
  if (node.kind === 'unary') return doubleIn(node.operand);
  return 'text' in node && DOUBLE_LITERAL.test(node.text) ? node.text : undefined;
}

const isProduct = (node: Expr): boolean => node.kind === 'binary' && node.operator === '*' && !isConstant(node);

/** What one statement does. */
export class Arithmetic {
  readonly work: Work = { instructions: 0, operations: 0, privateAccesses: 0 };
  literal: string | undefined;
  /** What the statement assigns to, and the value that it gets. */
  target: { text: string; value: Expr } | undefined;
  private readonly flops: string[] = [];
  private readonly promotions: string[] = [];
  private readonly rewriter: Rewriter;
  private readonly types: Types;

  constructor(rewriter: Rewriter, types: Types) {
    this.rewriter = rewriter;
    this.types = types;
  }

  get mayBeFloating(): boolean {
    return this.flops.length > 0;
  }

  /** Two constants for the compiler to work out: its operations, and whether a literal has made them double. */
  get facts(): string {
    const isMeant = this.target ? `WEIR_IS_DOUBLE((${this.target.text}))` : '0';
    const promoted = this.promotions.length > 0 ? `!${isMeant} && (${this.promotions.join(' || ')})` : '0';
    return `${this.flops.join(' + ') || '0'}, ${promoted}`;
  }

  /** Of this node alone. */
  count(node: Expr): void {
    if (node.isImplied || isConstant(node)) return;
    if (node.kind === 'call') {
      const math = mathCallOf(node.name);
      this.work.instructions += math?.instructions ?? 1;
      if (math && node.operands.length > 0) this.floating(node, math.isReduction ? node.operands[0] : node, math.flops);
    } else if ((node.kind === 'binary' || node.kind === 'assign') && node.operator !== '') {
      const { operator, left, right } = node;
      const isFused = '+-'.includes(operator) && [left, right].some(isProduct);
      const divides = INSTRUCTIONS[isConstant(right) ? 'divideByConstant' : 'divide'];
      this.work.instructions += '/%'.includes(operator) ? divides : isFused ? 0 : 1;
      if (!/^[-+*/]$/.test(operator) || (this.types.isWhole(left) && this.types.isWhole(right))) return;
      this.floating(node, node, 1);
    }
  }

  private floating(node: Expr, typed: Expr, flops: number): void {
    const { rewriter } = this;
    this.work.operations += flops;
    this.flops.push(`${flops > 1 ? `${flops} * ` : ''}WEIR_LANES((${rewriter.plain(typed)}))`);
    const operands = 'left' in node ? [node.left, node.right] : 'operands' in node ? node.operands : [];
    const [literal] = operands.filter(isConstant).flatMap((operand) => doubleIn(operand) ?? []);
    const other = operands.find((operand) => !isConstant(operand));
    if (!literal || !other) return;
    // A compiler does a lone operation in float where that gives the same result.
    const isLone = node.kind === 'assign' || (node.kind === 'binary' && node === this.target?.value);
    if (isLone && Math.fround(Number(literal)) === Number(literal)) return;
    this.literal ??= literal;
    this.promotions.push(`WEIR_IS_DOUBLE((${literal})) && !WEIR_IS_DOUBLE((${rewriter.plain(other)}))`);
  }
}
