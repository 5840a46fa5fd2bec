import { operandsOf, type Expression, type Statement, type Variable } from '../tree.ts';
import { fieldOf, scalarsOf, type Struct } from '../types.ts';

/** The scalars of an output that are certain to have been set. */
type Known = ReadonlySet<number>;

/** Whether every path through the body sets all of an output, and reads no part of it before that. */
export function isOverwritten(output: Variable, body: Statement[]): boolean {
  const all = scalarsOf(output.type).map((_, at) => at);
  let isNeeded = false;
  const need = (parts: number[], set: Known): void => void (isNeeded ||= parts.some((part) => !set.has(part)));

  const partsOf = (node: Expression): number[] | null => {
    if (node.kind === 'variable') return node.variable === output ? all : null;
    if (node.kind !== 'swizzle' && node.kind !== 'field') return null;
    const whole = partsOf(node.of);
    if (!whole) return null;
    if (node.kind === 'swizzle') return node.lanes.map((lane) => whole[lane]);
    return fieldOf(node.of.type as Struct, node.name, whole);
  };
  const read = (node: Expression | null, set: Known): void => {
    const parts = node && partsOf(node);
    if (parts) need(parts, set);
    else if (node) for (const operand of operandsOf(node)) read(operand, set);
  };
  const evaluate = (node: Expression, set: Known): Known => {
    const isSet = (operand: Expression, at: number): boolean =>
      partsOf(operand) !== null &&
      (node.kind === 'call'
        ? node.kernel.overwritten.has(node.kernel.parameters[at])
        : node.kind === 'assign' && at === 1);
    const operands = operandsOf(node);
    if (!operands.some(isSet)) read(node, set);
    else for (const operand of operands.filter((each, at) => !isSet(each, at))) read(operand, set);
    return new Set([...set, ...operands.filter(isSet).flatMap((operand) => partsOf(operand) ?? [])]);
  };
  const run = (statements: Statement[], start: Known): Known =>
    statements.reduce((set, node): Known => {
      if (node.kind === 'evaluate') return evaluate(node.value, set);
      if (node.kind === 'block') return run(node.body, set);
      const entry = node.kind === 'for' ? run(node.start, set) : set;
      if ('value' in node) read(node.value, entry);
      if ('test' in node) read(node.test, entry);
      if ('next' in node) read(node.next, entry);
      if ('body' in node) run(node.body, entry);
      if (node.kind === 'return') need(all, set);
      if (node.kind !== 'if') return entry;
      const otherwise = run(node.otherwise, set);
      return new Set([...run(node.then, set)].filter((part) => otherwise.has(part)));
    }, start);
  need(all, run(body, new Set()));
  return !isNeeded;
}
