// Python's expressions, parsed. Their text is never handed to eval. Every mistake is thrown as an `ExpressionError`.
import { compile, namesOf } from './compile.ts';
import { CONSTANTS, FUNCTIONS, withoutModule } from './functions.ts';
import { parse, type Node } from './parse.ts';
import type { Value } from './values.ts';

export { compile, RANDOM, type Compiled } from './compile.ts';
export { parse, type Node } from './parse.ts';
export * from './values.ts';

/** For one evaluation. For many, `compile(parse(text), scope)` with a `Variable` for each name that changes. */
export function evaluate(text: string, names: Record<string, Value> = {}): Value {
  return compile(parse(text), new Map(Object.entries(names)))();
}

/** The names that a scope must supply. */
export function freeNames(node: Node): string[] {
  return namesOf(node).filter((name) => !CONSTANTS.has(withoutModule(name)));
}

/** The names that stand in a subscript, as `order` does in `a[order[i]]`. */
export function subscriptNames(node: Node): string[] {
  if (!('operands' in node)) return [];
  return node.operands.flatMap((operand, at) => (node.kind === 'index' && at > 0 ? namesOf : subscriptNames)(operand));
}

/** Whether Python would make a float of it, given the names that hold floats. */
export function isFloat(node: Node, floats: ReadonlySet<string>): boolean {
  const any = (nodes: Node[]): boolean => nodes.some((operand) => isFloat(operand, floats));
  switch (node.kind) {
    case 'literal':
      return node.isFloat;
    case 'name':
      return floats.has(node.name);
    case 'call':
      return FUNCTIONS.get(withoutModule(node.name))?.isFloat ?? any(node.operands);
    case 'compare':
      return false;
    case 'conditional':
    case 'comprehension':
      return any(node.operands.slice(1));
    case 'index':
      return isFloat(node.operands[0], floats);
    default:
      return (node.kind === 'binary' && node.operators.includes('/')) || any(node.operands);
  }
}
