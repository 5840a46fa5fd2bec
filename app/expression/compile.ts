import { unknownName } from '../model/errors.ts';
import { CONSTANTS, FUNCTIONS, withoutModule } from './functions.ts';
import { BINARY, COMPARISONS, UNARY } from './operators.ts';
import type { Node } from './parse.ts';
import {
  ExpressionError,
  isTrue,
  sequence,
  UnknownNameError,
  Variable,
  whole,
  type Scope,
  type Value,
} from './values.ts';

export type Compiled = () => Value;

/** A scope with this variable lets expressions call `random()`. */
export const RANDOM = 'random()';

/** Nested comprehensions could otherwise run for hours. */
export const MAX_ITERATIONS = 2 ** 26;

/** The names that an expression takes from its scope. */
export function namesOf(node: Node): string[] {
  if (node.kind === 'literal') return [];
  if (node.kind === 'name') return [node.name];
  if (node.kind === 'call' && withoutModule(node.name) === 'random') return [RANDOM];
  if (node.kind !== 'comprehension') return node.operands.flatMap(namesOf);
  const [list, ...body] = node.operands;
  return [...namesOf(list), ...body.flatMap(namesOf).filter((name) => name !== node.variable)];
}

function lookUp(name: string, offset: number, scope: Scope): Compiled {
  const found = scope.get(name) ?? CONSTANTS.get(withoutModule(name));
  if (found instanceof Variable) return () => found.value;
  if (found !== undefined) return () => found;
  const known = [...scope.keys()].filter((key) => key !== RANDOM);
  throw new UnknownNameError(name, known, offset);
}

function call({ name, offset }: Node & { kind: 'call' }, args: Compiled[], scope: Scope): Compiled {
  if (withoutModule(name) === 'random' && scope.has(RANDOM) && args.length === 0) return lookUp(RANDOM, offset, scope);
  const builtin = FUNCTIONS.get(withoutModule(name));
  if (!builtin) throw new ExpressionError(unknownName('function', name, [...FUNCTIONS.keys()]).message, offset);
  const { arity, call } = builtin;
  if (args.length < arity[0] || args.length > arity[1]) {
    throw new ExpressionError(`${name} cannot take ${args.length} arguments.`, offset);
  }
  const [first] = args;
  return args.length === 1 ? () => call(first()) : () => call(...args.map((arg) => arg()));
}

function within(index: Value, length: number): number {
  const place = Number(whole(index));
  if (place >= -length && place < length) return place < 0 ? place + length : place;
  throw new ExpressionError(`Index ${place} is out of range for ${length} items.`);
}

function fieldOf(target: Value, name: string): Value {
  if (typeof target === 'object' && 'field' in target && target.field) return target.field(name);
  throw new ExpressionError(`Only a buffer of structs without a type has fields, so there is no ${name} here.`);
}

function itemAt(target: Value, indices: Compiled[]): Value {
  const first = indices.length === 1 ? indices[0]() : null;
  if (typeof first === 'string') return fieldOf(target, first);
  const items = sequence(target);
  if (first !== null) return items.at(within(first, items.length)) as Value;
  const shape = typeof target === 'object' && 'shape' in target ? target.shape : [items.length];
  if (shape.length !== indices.length) {
    throw new ExpressionError(`Give one flat index, or one for each extent of [${shape.join(', ')}].`);
  }
  return items.at(shape.reduce((flat, extent, axis) => flat * extent + within(indices[axis](), extent), 0)) as Value;
}

function comprehension({ variable, operands }: Node & { kind: 'comprehension' }, scope: Scope, work: Work): Compiled {
  const current = new Variable();
  const inner = new Map(scope).set(variable, current);
  const [list, item, filter] = operands.map((node, at) => build(node, at === 0 ? scope : inner, work));
  return () => {
    const [items, kept]: [ReturnType<typeof sequence>, Value[]] = [sequence(list()), []];
    if ((work.iterations += items.length) > MAX_ITERATIONS) {
      throw new ExpressionError(`An expression loops at most ${MAX_ITERATIONS} times.`);
    }
    for (let index = 0; index < items.length; index++) {
      current.value = items.at(index) as Value;
      if (isTrue(filter())) kept.push(item());
    }
    return kept;
  };
}

function arithmetic(operators: string[], [first, ...rest]: Compiled[]): Compiled {
  const steps = operators.map((operator) => BINARY[operator]);
  const [[apply], [second]] = [steps, rest];
  if (steps.length === 1) return () => apply(first(), second());
  return () => {
    let value = first();
    for (let at = 0; at < steps.length; at++) value = steps[at](value, rest[at]());
    return value;
  };
}

/** The first operand whose truth is `decisive`, or else the last. */
function shortCircuit(decisive: boolean, operands: Compiled[]): Compiled {
  return () => {
    let value = operands[0]();
    for (let at = 1; at < operands.length && isTrue(value) !== decisive; at++) value = operands[at]();
    return value;
  };
}

function indexing(counts: number[], [target, ...indices]: Compiled[]): Compiled {
  const brackets = counts.map((count) => indices.splice(0, count));
  return () => {
    let value = target();
    for (let at = 0; at < brackets.length; at++) value = itemAt(value, brackets[at]);
    return value;
  };
}

function comparison(operators: string[], operands: Compiled[]): Compiled {
  const tests = operators.map((operator) => COMPARISONS[operator]);
  return () => {
    let left = operands[0]();
    for (let at = 0; at < tests.length; at++) {
      if (!tests[at](left, (left = operands[at + 1]()))) return false;
    }
    return true;
  };
}

interface Work {
  iterations: number;
}

function closureOf(node: Exclude<Node, { kind: 'literal' | 'name' }>, scope: Scope, work: Work): Compiled {
  if (node.kind === 'comprehension') return comprehension(node, scope, work);
  const operands = node.operands.map((operand) => build(operand, scope, work));
  const [a, b, c] = operands;
  switch (node.kind) {
    case 'call':
      return call(node, operands, scope);
    case 'unary': {
      const apply = UNARY[node.operator];
      return () => apply(a());
    }
    case 'binary':
      return arithmetic(node.operators, operands);
    case 'compare':
      return comparison(node.operators, operands);
    case 'and':
    case 'or':
      return shortCircuit(node.kind === 'or', operands);
    case 'conditional':
      return () => (isTrue(a()) ? b() : c());
    case 'list':
      return () => operands.map((item) => item());
    case 'index':
      return indexing(node.counts, operands);
  }
}

function build(node: Node, scope: Scope, work: Work): Compiled {
  if (node.kind === 'literal') return () => node.value;
  if (node.kind === 'name') return lookUp(node.name, node.offset, scope);
  const closure = closureOf(node, scope, work);
  if (namesOf(node).some((name) => scope.get(name) instanceof Variable)) return closure;
  // `sum(a)` is computed once rather than for each element, and not at all in a branch that is never taken.
  let constant: Value | undefined;
  return () => (constant ??= closure());
}

/** Turns a tree into closures, so that millions of evaluations look nothing up. Unknown names fail here. */
export function compile(node: Node, scope: Scope): Compiled {
  const work = { iterations: 0 };
  const run = build(node, scope, work);
  return () => {
    work.iterations = 0;
    return run();
  };
}
