import { cached } from '../../model/lists.ts';
import { block, range, type Code } from '../../plan/code.ts';
import { leavesOf, type Struct, type Type, type ValueType, type Vector } from '../types.ts';
import { fieldName, laneOf, typeName } from './names.ts';

const LINE_LENGTH = 100;

/** Long parameter lists get a line for each. */
export function define(head: string, parameters: string[], ...body: Code[]): Code {
  const line = `${head}(${parameters.join(', ') || 'void'})`;
  if (line.length <= LINE_LENGTH || parameters.length === 0) return block(line, body);
  const [, ...rest] = block(`${parameters[parameters.length - 1]})`, body) as Code[];
  return [
    `${head}(`,
    parameters.map((parameter, at) => `    ${parameter}${at < parameters.length - 1 ? ',' : ') {'}`),
    rest,
  ];
}

export const vectorFrom = (type: Vector, parts: string[]): string =>
  type.width === 1 ? parts[0] : `(${typeName(type)})(${parts.join(', ')})`;

/** The definitions that a program turns out to need, each after those that it uses. */
export class Library {
  private readonly definitions = new Map<string, Code>();

  get code(): Code {
    return [...this.definitions.values()].map((definition) => [definition, '']);
  }

  need(name: string, make: () => Code): string {
    cached(this.definitions, name, make);
    return name;
  }

  helper(result: string, name: string, parameters: string[], body: () => Code): string {
    return this.need(name, () => define(`static inline ${result} ${name}`, parameters, body()));
  }

  type(type: Type): string {
    if (type.kind !== 'struct') return typeName(type);
    return this.need(typeName(type), () => [
      'typedef struct {',
      type.fields.map((field) => `  ${this.type(field.type)} ${fieldName(field.name)};`),
      `} ${typeName(type)};`,
    ]);
  }

  struct(type: Struct, fields: string[]): string {
    const names = type.fields.map(({ name }) => fieldName(name));
    const parameters = type.fields.map((field, at) => `${this.type(field.type)} ${names[at]}`);
    const maker = this.helper(this.type(type), `${type.name}_make`, parameters, () => [
      `const ${typeName(type)} made = {${names.join(', ')}};`,
      'return made;',
    ]);
    return `${maker}(${fields.join(', ')})`;
  }

  /** A value from its vectors. */
  assemble(type: ValueType, leaves: string[]): string {
    const rest = [...leaves];
    const take = (part: ValueType): string =>
      part.kind === 'vector'
        ? (rest.shift() ?? '')
        : this.struct(
            part,
            part.fields.map((field) => take(field.type)),
          );
    return take(type);
  }

  zero(type: ValueType): string {
    return this.assemble(
      type,
      leavesOf(type).map((leaf) => vectorFrom(leaf.type, ['0'])),
    );
  }

  /** A function that does the same to each component of its `count` parameters. */
  eachLane(
    name: string,
    result: Vector,
    operand: Vector,
    count: number,
    compute: (...lanes: string[]) => string,
  ): string {
    const names = ['a', 'b'].slice(0, count);
    const lanes = range(operand.width).map((lane) =>
      compute(...names.map((each) => laneOf(each, lane, operand.width))),
    );
    const parameters = names.map((each) => `${typeName(operand)} ${each}`);
    return this.helper(
      typeName(result),
      `${name}_of_${typeName(operand)}`,
      parameters,
      () => `return ${vectorFrom(result, lanes)};`,
    );
  }
}
