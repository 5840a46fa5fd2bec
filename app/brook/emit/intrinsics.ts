import type { Intrinsic } from '../tree.ts';
import { isFloating, type Vector } from '../types.ts';
import type { Library } from './library.ts';
import { typeName } from './names.ts';

const RENAMED: Partial<Record<Intrinsic, string>> = { abs: 'fabs', min: 'fmin', max: 'fmax' };

/** OpenCL's abs is unsigned, and its sign takes no integer. */
const FOR_INTEGERS: Partial<Record<Intrinsic, (lane: string) => string>> = {
  abs: (a) => `${a} > 0 ? ${a} : -${a}`,
  sign: (a) => `${a} > 0 ? 1 : ${a} == 0 ? 0 : -1`,
};

/** Where OpenCL has no such function, or one that rounds in another way or leaves some cases undefined. */
const FORMULAS: Partial<Record<Intrinsic, string>> = {
  frac: 'a - floor(a)',
  lerp: '(1 - c) * a + c * b',
  length: 'sqrt(dot(a, a))',
  normalize: 'a * rsqrt(dot(a, a))',
  clamp: 'fmin(fmax(a, b), c)',
  pack_4ubyte: 'as_float(convert_uchar4(fmin(fmax(a, (float4)(0)), (float4)(1)) * 255.0f + 0.5f))',
  unpack_4ubyte: 'convert_float4(as_uchar4(a)) / 255.0f',
};

/** All arguments are of type `operand`. */
export function intrinsicCall(
  name: Intrinsic,
  args: string[],
  operand: Vector,
  result: Vector,
  library: Library,
): string {
  const list = args.join(', ');
  if (!isFloating(operand)) {
    if (name === 'clamp') return `min(max(${args[0]}, ${args[1]}), ${args[2]})`;
    if (name === 'abs' && operand.scalar === 'uint') return `(${list})`;
    const lane = FOR_INTEGERS[name];
    return `${lane ? library.eachLane(name, result, operand, 1, lane) : name}(${list})`;
  }
  // On a vector, OpenCL's isnan and its like give -1 for true, and Brook's give 1.
  if (name.startsWith('is'))
    return `${library.eachLane(name, result, operand, 1, (a) => `${name}(${a}) ? 1 : 0`)}(${list})`;
  const formula = FORMULAS[name];
  if (!formula) return `${RENAMED[name] ?? name}(${list})`;
  const parameters = args.map((_, at) => `${typeName(operand)} ${'abc'[at]}`);
  return `${library.helper(typeName(result), `${name}_of_${typeName(operand)}`, parameters, () => `return ${formula};`)}(${list})`;
}
