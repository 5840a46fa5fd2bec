import { block, type Code } from '../../plan/code.ts';
import { isIndexed, isWritten, type Expression, type Kernel, type Statement, type Variable } from '../tree.ts';
import { ExpressionEmitter } from './expressions.ts';
import { define, type Library } from './library.ts';
import { handleOf, type Memory } from './memory.ts';
import type { Mark } from './marks.ts';
import { bodyName, variableName } from './names.ts';
import { cursorName, pushed } from './push.ts';

/** Turns each kernel's body into a function of one element. */
export class Bodies {
  private readonly library: Library;
  private readonly memory: Memory;
  private readonly mark: Mark;
  private readonly expressions: ExpressionEmitter;

  constructor(library: Library, memory: Memory, mark: Mark) {
    this.library = library;
    this.memory = memory;
    this.mark = mark;
    this.expressions = new ExpressionEmitter(library, memory, (kernel) => this.functionOf(kernel));
  }

  functionOf(kernel: Kernel): string {
    const { library } = this;
    const { result, body, temporaries, usesPosition } = kernel;
    return library.need(bodyName(kernel), () => {
      const parameters = [...kernel.parameters, ...kernel.shared].flatMap((parameter) => this.parameter(parameter));
      const definition = define(
        `static inline ${library.type(result)} ${bodyName(kernel)}`,
        usesPosition ? [...parameters, 'int4 position'] : parameters,
        temporaries.map((variable) => `${library.type(variable.type)} ${variableName(variable)};`),
        this.statements(body),
        result.kind !== 'void' && body.at(-1)?.kind !== 'return' && `return ${library.zero(result)};`,
      );
      return this.mark(kernel.place, definition);
    });
  }

  private parameter(parameter: Variable): string[] {
    const stream = (): string[] => this.memory.parameters(handleOf(parameter));
    if (parameter.role === 'shared')
      return [`__local ${this.library.type(parameter.type)} *${variableName(parameter)}`];
    if (isIndexed(parameter)) return stream();
    const value = `${this.library.type(parameter.type)} ${isWritten(parameter) ? '*' : ''}${variableName(parameter)}`;
    return parameter.role === 'vout' ? [...stream(), `uint2 *${cursorName(parameter)}`, value] : [value];
  }

  private declaration(variable: Variable, value: Expression | null): string {
    const start = value ? this.expressions.argument(value) : this.library.zero(variable.type);
    return `${this.library.type(variable.type)} ${variableName(variable)} = ${start};`;
  }

  private statements(statements: Statement[]): Code {
    return statements.map((statement) => this.mark(statement.place, this.statement(statement)));
  }

  private statement(node: Statement): Code {
    const text = (value: Expression | null): string => (value ? ` ${this.expressions.whole(value)}` : '');
    switch (node.kind) {
      case 'declare':
        return this.declaration(node.variable, node.value);
      case 'evaluate':
        return (node.value.kind === 'sequence' ? node.value.parts : [node.value])
          .filter(({ kind }) => kind !== 'variable')
          .map((part) => `${this.expressions.whole(part)};`);
      case 'block':
        return block('', this.statements(node.body));
      case 'if':
        return this.conditional(node, 'if');
      case 'for': {
        const start = node.start.flatMap((statement) => this.statement(statement));
        const isInline = start.length === 1;
        const head = `for (${isInline ? String(start[0]) : ';'}${text(node.test)};${text(node.next)})`;
        const loop = block(
          node.test && !node.next && !isInline ? `while (${text(node.test).trim()})` : head,
          this.statements(node.body),
        );
        return start.length > 1 ? block('', start, loop) : loop;
      }
      case 'do':
        return [
          block('do', this.statements(node.body)),
          this.mark(node.test.place, `while (${text(node.test).trim()});`),
        ];
      case 'barrier':
        return 'barrier(CLK_LOCAL_MEM_FENCE);';
      case 'push':
        return pushed(node.variable, this.library, this.memory);
      case 'return':
        return `return${text(node.value)};`;
      default:
        return `${node.kind};`;
    }
  }

  private conditional({ test, then, otherwise }: Extract<Statement, { kind: 'if' }>, keyword: string): Code {
    const head = block(`${keyword} (${this.expressions.whole(test)})`, this.statements(then));
    if (otherwise.length === 1 && otherwise[0].kind === 'if')
      return [head, this.mark(otherwise[0].place, this.conditional(otherwise[0], 'else if'))];
    return [head, otherwise.length > 0 && block('else', this.statements(otherwise))];
  }
}
