// Guesses a kernel's arguments from their types, and from what its body does with them.
import { product, VECTOR_TYPES } from '../../arrays/elements.ts';
import { isReal } from '../../arrays/numbers.ts';
import type { Declaration } from '../../c/declarations.ts';
import type { Kernel } from '../../c/kernels.ts';
import { closerOf } from '../../c/tokens.ts';
import { numberOf, type Unit } from '../../c/unit.ts';
import { kindOf } from '../bind/bind.ts';
import { sizeNamedBy } from '../file/proposal.ts';
import { typedParameter } from '../source/scan.ts';

interface Context {
  unit: Unit;
  kernel: Kernel;
  /** The names of the launch's extents, x first. */
  sizes: string[];
  groupSize: number;
  /** The buffers of which each work-item takes a whole row or column. */
  matrices: string[];
}

/** No driver takes more by value. The limits also end a struct that holds itself. */
const MAX_NUMBERS = 4096;
const MAX_NESTING = 6;

/** The buffers with a subscript such as `i * n + k`, where `n` is a size parameter. */
export function matricesOf({ parameters, body }: Kernel): string[] {
  const names = parameters.flatMap(({ name }) => name?.text ?? []);
  const isSize = (at: number): boolean => names.includes(body[at].text) && sizeNamedBy(body[at].text, ['n']) !== null;
  const scalesBySize = (open: number): boolean =>
    body
      .slice(open, closerOf(body, open) - 1)
      .some(({ text }, at) => text === '*' && [at - 1, at + 1].some((side) => isSize(open + side)));
  return names.filter((name) => body.some(({ text }, at) => text === name && scalesBySize(at + 1)));
}

function isOnlyWritten(name: string, { body }: Kernel): boolean {
  return body.every(
    ({ text }, at) => text !== name || (body[at + 1]?.text === '[' && body[closerOf(body, at + 1) + 1]?.text === '='),
  );
}

/** With 1 in every field. The elements of an array of structs become fields. */
function structValue(parameter: Declaration, unit: Unit): string {
  let room = MAX_NUMBERS;
  const ones = (wanted: number): number[] => {
    const count = Math.min(wanted, room);
    room -= count;
    return Array<number>(count).fill(1);
  };
  const valueOf = (struct: Declaration, depth: number): string => {
    const fields = (depth < MAX_NESTING ? (unit.membersOf(struct) ?? []) : []).flatMap((member, at) => {
      const [name, base] = [member.name?.text ?? `unnamed_${at}`, unit.baseOf(member)];
      const count = product(member.extents.map((extent) => Math.max(1, numberOf(extent) ?? 1)));
      const type = base.startsWith('enum ') ? 'int' : base === 'bool' ? 'uchar' : base;
      const width = VECTOR_TYPES.get(type)?.width;
      if (width) return `${name}: { ${type}: ${count === 1 ? 1 : `[${ones(count * width).join(', ')}]`} }`;
      return ones(count).map((_, index) => `${count === 1 ? name : `${name}_${index}`}: ${valueOf(member, depth + 1)}`);
    });
    return `{ struct: { ${fields.join(', ')} } }`;
  };
  return valueOf(parameter, 0);
}

export function guessArgument(declaration: Declaration, context: Context): [spec: string, reason: string] {
  const { unit, kernel, sizes, groupSize, matrices } = context;
  const parameter = typedParameter(declaration, unit);
  const { name, type, typeName, isReadOnly, bytes } = parameter;
  switch (kindOf(parameter)) {
    case 'buffer': {
      const [extents, part] = matrices.includes(name) ? [[...sizes, ...sizes], 'row'] : [sizes.toReversed(), 'element'];
      const layout = `${unit.baseOf(declaration) === 'void' ? 'type: float, ' : ''}shape: [${extents.join(', ')}]`;
      if (!isReadOnly && isOnlyWritten(name, kernel))
        return [`{ ${layout} }`, `is an output with one ${part} for each work-item`];
      // A random struct is made of floats, whose bits would be wild as indices.
      if (unit.membersOf(declaration)?.every((member) => /^u?(char|short|int|long)/.test(unit.baseOf(member))))
        return [`{ ${layout}, fill: zeros }`, `holds one ${part} of zeros for each work-item`];
      return [`{ ${layout}, fill: random }`, `holds one random ${part} for each work-item`];
    }
    case 'image': {
      const access = kernel.body.find(
        ({ text }, at) => /_image(ui|i|f)$/.test(text) && kernel.body[at + 2]?.text === name,
      );
      const suffix = access?.text.split('_image')[1];
      const [element, rank] = [suffix === 'ui' ? 'uint4' : suffix === 'i' ? 'int4' : 'float4', Number(typeName[5])];
      const extents = sizes.slice(0, rank).toReversed().join(', ');
      return [
        `{ image: ${rank}d, type: ${element}, shape: [${extents}]${isReadOnly ? ', fill: random' : ''} }`,
        `is an image of ${element}`,
      ];
    }
    case 'local':
      if (matrices.length > 0) return [`{ local: ${sizes[0]} * ${bytes ?? 16} }`, 'holds one row'];
      return [`{ local: ${groupSize} * ${bytes ?? 16} }`, 'has one element for each work-item of a group'];
    case 'sampler':
      return ['{ sampler: { filter: nearest } }', 'takes the nearest texel'];
    case 'struct':
      if (unit.baseOf(declaration).startsWith('enum ')) return ['1', 'is 1'];
      return [structValue(declaration, unit), 'has 1 in every field'];
    default: {
      if (type && isReal(type.element)) return ['0.5', 'is 0.5'];
      const size = (bytes ?? 0) >= 4 && sizeNamedBy(name, sizes);
      return size ? [size, `is the size ${size}`] : ['1', 'is 1'];
    }
  }
}
