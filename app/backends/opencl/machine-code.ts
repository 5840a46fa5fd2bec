// Reads a CPU kernel's shared library with binutils' objdump.
import { spawnSync } from 'node:child_process';

export interface Routine {
  name: string;
  instructions: string[];
}

/** A floating-point instruction. Its `operation`, such as `add`, is the same in scalar and vector form. */
export interface Arithmetic {
  instruction: string;
  operation: string;
  isVector: boolean;
}

const X86_ARITHMETIC = /^v?(add|sub|addsub|mul|div|sqrt|rsqrt|rcp|min|max|fn?m(?:add|sub)+)\d*([ps])[sdh]\s/;
const ARM_ARITHMETIC = /^f(add|sub|mul|div|sqrt|rsqrte|recpe|min|max|n?ml[as]|n?madd|n?msub)\s+([vzsdh])\d/;
const FUSED = /m(add|sub|l[as])/;
const VECTOR_BITS: [register: RegExp, bits: number][] = [
  [/zmm/, 512],
  [/ymm/, 256],
  [/xmm|\bv\d+\./, 128],
];

function routinesOf(disassembly: string): Map<string, Routine> {
  const routines = disassembly.split(/\n(?=[0-9a-f]+ <.*>:\n)/).flatMap((block) => {
    const [head, ...lines] = block.trimEnd().split('\n');
    const name = /^[0-9a-f]+ <(.*)>:$/.exec(head)?.[1];
    return name ? { name, instructions: lines.filter((line) => /^\s+[0-9a-f]+:\t/.test(line)) } : [];
  });
  return new Map(routines.map((routine) => [routine.name, routine]));
}

export function calledBy(instructions: string[]): string[] {
  return instructions.flatMap((line) => /\t(?:callq?|bl)\s.*<([^>+]+)>/.exec(line)?.[1] ?? []);
}

/** `entry` and what it calls. Null where objdump is missing or cannot read the file. */
export function disassemble(path: string, entry: string): Routine[] | null {
  const options = { encoding: 'utf8', timeout: 5000, maxBuffer: 2 ** 25 } as const;
  const { status, stdout } = spawnSync('objdump', ['-d', '--no-show-raw-insn', path], options);
  if (status !== 0) return null;
  const routines = routinesOf(stdout);
  const reached = new Set([entry]);
  const found = [];
  for (const name of reached) {
    const routine = routines.get(name);
    if (!routine) continue;
    found.push(routine);
    for (const called of calledBy(routine.instructions)) reached.add(called);
  }
  return found.length > 0 ? found : null;
}

export function listingOf(routines: Routine[]): string {
  const tidy = (line: string): string =>
    line.replace(/\s+(# [0-9a-f]+ )?<[^>]*[+-]0x[0-9a-f]+>$/, '').replace('\t', ' ');
  return routines.map(({ name, instructions }) => [`${name}:`, ...instructions.map(tidy)].join('\n')).join('\n\n');
}

/** `_Z7_cl_sinf` is `sin`. */
function plainName(symbol: string): string {
  const [, length, rest] = /^_Z(\d+)(.*)/.exec(symbol) ?? [];
  return (rest ? rest.slice(0, Number(length)) : symbol).replace(/^_cl_|@plt$/, '');
}

export function arithmeticIn(instructions: string[]): Arithmetic[] {
  return instructions.flatMap((line) => {
    const instruction = line.slice(line.indexOf('\t') + 1);
    const [, name, form] = X86_ARITHMETIC.exec(instruction) ?? ARM_ARITHMETIC.exec(instruction) ?? [];
    return name ? { instruction, operation: FUSED.test(name) ? 'fma' : name, isVector: 'pvz'.includes(form) } : [];
  });
}

/** Counts instructions as they stand in the code, however often each runs. */
export function describeVectorUse(routine: Routine): string {
  const arithmetic = arithmeticIn(routine.instructions);
  const vector = arithmetic.filter(({ isVector }) => isVector).map(({ instruction }) => instruction);
  const bits = VECTOR_BITS.find(([register]) => vector.some((instruction) => register.test(instruction)))?.[1];
  const share = `${vector.length} of ${arithmetic.length} floating-point instructions are vector ones`;
  const use = arithmetic.length === 0 ? 'no floating-point arithmetic of its own' : share;
  const calls = [...new Set(calledBy(routine.instructions).map(plainName))];
  const called = calls.length > 6 ? [...calls.slice(0, 5), `${calls.length - 5} more`] : calls;
  return `${use}${bits ? `, up to ${bits} bits wide` : ''}.${calls.length > 0 ? ` Calls not inlined: ${called.join(', ')}.` : ''}`;
}
