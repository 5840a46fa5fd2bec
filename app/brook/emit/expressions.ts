import { PRECEDENCE } from '../../c/constant.ts';
import { isWritten, type Comparison, type Expression, type Kernel, type Of } from '../tree.ts';
import type { Vector } from '../types.ts';
import { indexed, wholeIndex } from './indexing.ts';
import { intrinsicCall } from './intrinsics.ts';
import type { Library } from './library.ts';
import { handleOf, type Memory } from './memory.ts';
import { fieldName, typeName, variableName } from './names.ts';

/** How tightly the text binds. The binary operators lie between `CHOICE` and `PREFIX`. */
const [COMMA, ASSIGNMENT, CHOICE, PREFIX, POSTFIX] = [-3, -2, -1, 20, 21];
type Text = [text: string, level: number];

const COMPARISON_NAMES: Record<Comparison, string> = {
  '<': 'less',
  '<=': 'at_most',
  '>': 'greater',
  '>=': 'at_least',
  '==': 'equal',
  '!=': 'unequal',
};

function literalText(value: number, { scalar }: Vector): string {
  if (scalar === 'int' || scalar === 'uint') return scalar === 'int' ? String(value) : `${value}u`;
  let digits = 1;
  while (scalar === 'float' && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  const text = String(scalar === 'float' ? Number(value.toPrecision(digits)) : value);
  return `${text}${/[.e]/.test(text) ? '' : '.0'}${scalar === 'float' ? 'f' : ''}`;
}

export class ExpressionEmitter {
  private readonly library: Library;
  private readonly memory: Memory;
  private readonly functionOf: (kernel: Kernel) => string;

  constructor(library: Library, memory: Memory, functionOf: (kernel: Kernel) => string) {
    this.library = library;
    this.memory = memory;
    this.functionOf = functionOf;
  }

  whole(node: Expression): string {
    return this.bound(node, COMMA);
  }

  argument(node: Expression): string {
    return this.bound(node, ASSIGNMENT);
  }

  private bound(node: Expression, least: number): string {
    const [text, level] = this.text(node);
    return level < least ? `(${text})` : text;
  }

  private text(node: Expression): Text {
    const type = node.type as Vector;
    switch (node.kind) {
      case 'literal':
        return [literalText(node.value, type), POSTFIX];
      case 'variable':
        return isWritten(node.variable)
          ? [`*${variableName(node.variable)}`, PREFIX]
          : [variableName(node.variable), POSTFIX];
      case 'position':
        return ['position', POSTFIX];
      case 'member':
        return ['(int)get_local_id(0)', PREFIX];
      case 'swizzle':
        return [`${this.bound(node.of, POSTFIX)}.${node.lanes.map((lane) => 'xyzw'[lane]).join('')}`, POSTFIX];
      case 'field':
        return [`${this.bound(node.of, POSTFIX)}.${fieldName(node.name)}`, POSTFIX];
      case 'element':
        return [this.element(node, null), POSTFIX];
      case 'construct':
      case 'broadcast': {
        const parts = (node.kind === 'construct' ? node.parts : [node.of]).map((part) => this.argument(part));
        if (node.type.kind === 'struct') return [this.library.struct(node.type, parts), POSTFIX];
        return [`(${typeName(type)})(${parts.join(', ')})`, PREFIX];
      }
      case 'convert':
        // Spelled out, since PoCL makes a library call of convert_float4.
        if (node.of.kind === 'position') return [`(${typeName(type)})(position.x, position.y, position.z, 0)`, PREFIX];
        if (type.width > 1) return [`convert_${typeName(type)}(${this.argument(node.of)})`, POSTFIX];
        return [`(${type.scalar})${this.bound(node.of, PREFIX)}`, PREFIX];
      case 'unary':
        return [node.operator + this.bound(node.of, node.of.kind === 'unary' ? POSTFIX : PREFIX), PREFIX];
      case 'compare':
        return type.width > 1 ? [this.vectorComparison(node), POSTFIX] : this.binary(node);
      case 'arithmetic':
      case 'logical':
        return this.binary(node);
      case 'choice':
        return [
          `${this.bound(node.test, 0)} ? ${this.bound(node.then, 0)} : ${this.bound(node.otherwise, CHOICE)}`,
          CHOICE,
        ];
      case 'assign':
        return this.assignment(node);
      case 'postfix':
        return [this.bound(node.target, POSTFIX) + node.operator, POSTFIX];
      case 'sequence':
        return [node.parts.map((part) => this.argument(part)).join(', '), COMMA];
      case 'intrinsic': {
        const args = node.args.map((arg) => this.argument(arg));
        return [intrinsicCall(node.name, args, node.args[0].type as Vector, type, this.library), POSTFIX];
      }
      case 'call':
        return [this.call(node), POSTFIX];
    }
  }

  private binary({ kind, operator, left, right }: Of<'arithmetic' | 'compare' | 'logical'>): Text {
    const level = PRECEDENCE.get(operator) ?? 0;
    // Compilers warn where the order is right but easy to misread.
    const operand = (node: Expression, least: number): string => {
      const isChain = kind !== 'compare' && 'operator' in node && node.operator === operator;
      const isClear = kind === 'arithmetic' ? '+-*/%'.includes(operator) : node.kind !== kind;
      return this.bound(node, isChain || isClear ? least : PREFIX);
    };
    return [`${operand(left, level)} ${operator} ${operand(right, level + 1)}`, level];
  }

  /** OpenCL's vector comparisons give -1 for true, and Brook's give 1. */
  private vectorComparison({ operator, left, right, type }: Of<'compare'>): string {
    const name = this.library.eachLane(
      COMPARISON_NAMES[operator],
      type as Vector,
      left.type as Vector,
      2,
      (a, b) => `${a} ${operator} ${b}`,
    );
    return `${name}(${this.argument(left)}, ${this.argument(right)})`;
  }

  private assignment({ target, value }: Of<'assign'>): Text {
    if (target.kind === 'element') return [this.element(target, this.argument(value)), POSTFIX];
    const isCompound = value.kind === 'arithmetic' && value.left === target;
    return [
      `${this.bound(target, PREFIX)} ${isCompound ? value.operator : ''}= ${this.argument(isCompound ? value.right : value)}`,
      ASSIGNMENT,
    ];
  }

  private element({ array, indices }: Of<'element'>, value: string | null): string {
    const whole = indices.map((index) => wholeIndex(this.argument(index), index.type as Vector, this.library));
    return indexed(array, whole, value, this.library, this.memory);
  }

  private call({ kernel, args }: Of<'call'>): string {
    const texts = args.flatMap((arg, at) => {
      const parameter = kernel.parameters[at];
      if (arg.kind !== 'variable') return this.argument(arg);
      if (parameter.role === 'gather') return this.memory.arguments(handleOf(arg.variable));
      if (!isWritten(parameter)) return this.argument(arg);
      return (isWritten(arg.variable) ? '' : '&') + variableName(arg.variable);
    });
    return `${this.functionOf(kernel)}(${[...texts, ...(kernel.usesPosition ? ['position'] : [])].join(', ')})`;
  }
}
