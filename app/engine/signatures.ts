import { CUDA_TYPES, VECTOR_TYPES, vectorBytes } from '../arrays/elements.ts';
import { releasing, type Program, type Session } from '../backends/backend.ts';
import type { Parameter } from '../plan/resources.ts';
import type { TypedParameter } from '../plan/workload.ts';
import { resolveTypes, type Compiler, type Resolved } from './struct-layouts.ts';
import { CUDA_DIALECT, numbersKernel, OPENCL_DIALECT, type Answers } from './struct-probe.ts';

const TYPE_NAMES = [...VECTOR_TYPES.keys()];
const EXTENSIONS: Record<string, string> = { half: 'cl_khr_fp16', double: 'cl_khr_fp64' };

/** The type of the value, or of what the pointer points to, in C. */
function valueTypeOf({ typeName, kind }: Parameter): string {
  if (kind === 'image' || kind === 'sampler') return 'void';
  if (kind === 'value' || typeName.endsWith('*')) return typeName.replace(/\s*\*$/, '').replace(/^unsigned /, 'u');
  return `__typeof__(((void)0, *(${typeName})0))`;
}

function plainType(name: string): Resolved | undefined {
  const type = VECTOR_TYPES.get(name) ?? CUDA_TYPES.get(name);
  return type ? { type, bytes: vectorBytes(type) } : name === 'void' ? { type: null, bytes: null } : undefined;
}

/** A kernel that writes each type's size, and its place in `TYPE_NAMES` from 1. */
function openclProbe(names: string[]): string {
  const tests = (name: string): string[] =>
    [...VECTOR_TYPES].map(([candidate, { element }], index) => {
      const test = `+ ${index + 1} * __builtin_types_compatible_p(${name}, ${candidate})`;
      return element in EXTENSIONS && candidate !== 'half' ? `#ifdef ${EXTENSIONS[element]}\n${test}\n#endif` : test;
    });
  return [
    '\n',
    ...Object.values(EXTENSIONS).map((name) => `#ifdef ${name}\n#pragma OPENCL EXTENSION ${name} : enable\n#endif`),
    '__kernel void weir_probe(__global int *weir_answers) {',
    ...names.flatMap((name, at) => [
      `weir_answers[${2 * at}] = sizeof(${name}); weir_answers[${2 * at + 1}] = 0`,
      ...tests(name),
      ';',
    ]),
    '}\n',
  ].join('\n');
}

function answersOf(session: Session, probe: Program, kernel: string, count: number): Int32Array {
  const answers = new Int32Array(count);
  if (count === 0) return answers;
  const memory = session.createBuffer(answers.byteLength);
  const launch = probe.bind(kernel, [{ memory }], [1], [1]);
  releasing([launch, memory], () => {
    launch.enqueue();
    memory.read(0, answers);
  });
  return answers;
}

/** Drivers name a typedef without saying what it is. Only the compiler knows, so it is asked. */
function compilerOf(session: Session, { typeProbe }: Program, source: string, options: string[]): Compiler {
  const dialect = typeProbe ? CUDA_DIALECT : OPENCL_DIALECT;
  // The address of a packed member draws a warning.
  const lenient = options.filter((option) => option !== '-Werror');
  const ask = (types: string[], numbers: string[]): Answers => {
    const ofTypes = typeProbe?.source(types, TYPE_NAMES) ?? openclProbe(types);
    const probe = session.build(
      source + dialect.prelude + ofTypes + (numbers.length > 0 ? numbersKernel(dialect, numbers) : ''),
      lenient,
    );
    return releasing([probe], () => {
      const answers = answersOf(session, probe, 'weir_probe', 2 * types.length);
      return {
        types: types.map((_, at) => VECTOR_TYPES.get(TYPE_NAMES[answers[2 * at + 1] - 1]) ?? null),
        sizes: types.map((_, at) => answers[2 * at]),
        numbers: answersOf(session, probe, 'weir_numbers', numbers.length),
      };
    });
  };
  return { dialect, options, source, ask };
}

export function signaturesOf(
  session: Session,
  program: Program,
  source: string,
  options: string[],
): (kernel: string) => TypedParameter[] {
  const { typeProbe } = program;
  const compiler = compilerOf(session, program, source, options);
  const learnt = new Map<string, Resolved>();
  const resolve = (name: string): Resolved | undefined => plainType(name) ?? learnt.get(name);
  return (kernel) => {
    const parameters = program.parameters(kernel);
    const types = parameters.map((parameter, at) => {
      if (!typeProbe) return valueTypeOf(parameter);
      // There, local memory is no parameter of the function.
      return parameter.kind === 'local' ? 'void' : typeProbe.typeOf(valueTypeOf(parameter), kernel, at);
    });
    const unknown = [...new Set(types)].filter((name) => !resolve(name));
    if (unknown.length > 0) {
      const asked = unknown.map((expression) => ({
        expression,
        written: parameters[types.indexOf(expression)].typeName,
      }));
      resolveTypes(asked, kernel, compiler).forEach((answer, at) => learnt.set(unknown[at], answer));
    }
    return parameters.map((parameter, at) => ({ ...parameter, type: null, bytes: null, ...resolve(types[at]) }));
  };
}
