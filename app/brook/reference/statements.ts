import type { Expression, Statement, Variable } from '../tree.ts';
import { BREAK, CONTINUE, RETURN, type Machine, type Slots, type Step } from './machine.ts';

/** Expressions and statements contain each other, so this is how statements reach the compiler of expressions. */
interface Compiler {
  machine: Machine;
  value(node: Expression): Slots;
  slotsOf(variable: Variable): Slots;
  clear(slots: Slots): void;
  push(vout: Variable): void;
  barrier(): void;
}

/** `result` is where a return leaves its value. */
export function compileStatements(compiler: Compiler, nodes: Statement[], result: Slots): void {
  for (const node of nodes) statement(compiler, node, result);
}

function statement(compiler: Compiler, node: Statement, result: Slots): void {
  const { machine } = compiler;
  const { values } = machine;
  const block = (nodes: Statement[]): Step => machine.block(() => compileStatements(compiler, nodes, result));
  switch (node.kind) {
    case 'declare':
      return node.value
        ? machine.copy(compiler.value(node.value), compiler.slotsOf(node.variable))
        : compiler.clear(compiler.slotsOf(node.variable));
    case 'evaluate':
      return void compiler.value(node.value);
    case 'block':
      return compileStatements(compiler, node.body, result);
    case 'if': {
      const [[test], then, otherwise] = [compiler.value(node.test), block(node.then), block(node.otherwise)];
      return machine.add(() => (values[test] ? then() : otherwise()));
    }
    case 'for':
      compileStatements(compiler, node.start, result);
      return loop(compiler, node.test, block(node.body), node.next, false);
    case 'do':
      return loop(compiler, node.test, block(node.body), null, true);
    case 'barrier':
      return compiler.barrier();
    case 'push':
      return compiler.push(node.variable);
    case 'return':
      if (node.value) machine.copy(compiler.value(node.value), result);
      return machine.add(() => RETURN);
    default:
      return machine.add(node.kind === 'break' ? () => BREAK : () => CONTINUE);
  }
}

function loop(
  compiler: Compiler,
  test: Expression | null,
  body: Step,
  next: Expression | null,
  startsUntested: boolean,
): void {
  const { machine } = compiler;
  const { values } = machine;
  let holds = machine.slot(1);
  const evaluate = machine.block(() => test && ([holds] = compiler.value(test)));
  const advance = machine.block(() => next && compiler.value(next));
  machine.add(() => {
    for (let isTested = !startsUntested; ; isTested = true) {
      if (isTested) evaluate();
      if (isTested && !values[holds]) return 0;
      const signal = body();
      if (signal === BREAK) return 0;
      if (signal === RETURN) return signal;
      advance();
      machine.requireProgress();
    }
  });
}
