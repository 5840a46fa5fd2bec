// Reads kernel signatures without a compiler: to report mistakes before a run, and to propose arguments.
import { VECTOR_TYPES, vectorBytes } from '../../arrays/elements.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { withoutComments } from './comments.ts';

export interface ScannedParameter extends TypedParameter {
  declaration: string;
}

export interface ScannedKernel {
  name: string;
  parameters: ScannedParameter[];
  /** The extents of its `reqd_work_group_size`, as written. */
  requiredGroup: string[] | null;
  body: string;
  /** No macro or conditional can change which parameters it has. */
  isCertain: boolean;
}

const BRACKETS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const ATTRIBUTES = String.raw`(?:__attribute__\s*\(\s*${BRACKETS}\s*\)\s*)*`;
const KERNEL = new RegExp(
  String.raw`(${ATTRIBUTES})\b(?:__)?kernel\s+(${ATTRIBUTES}void\s+${ATTRIBUTES})(\w+)\s*(${BRACKETS})\s*(${ATTRIBUTES})\{`,
  'g',
);
const QUALIFIER = /^(__)?(global|local|constant|private|const|restrict|volatile|read_only|write_only|read_write)(__)?$/;

function parameterOf(written: string): ScannedParameter {
  const declaration = written.trim().replace(/\s+/g, ' ');
  const plain = declaration.replace(new RegExp(ATTRIBUTES, 'g'), '');
  const words: string[] = plain.replace(/\[.*\]/, '').match(/\w+/g) ?? [];
  const name = words.pop() ?? '';
  const has = (qualifier: string): boolean => words.includes(qualifier) || words.includes(`__${qualifier}`);
  const base = words
    .filter((word) => !QUALIFIER.test(word))
    .join(' ')
    .replace(/^unsigned$/, 'uint')
    .replace(/^unsigned /, 'u');
  const space = (['global', 'constant', 'local'] as const).find(has);
  const kind =
    base.startsWith('image') && base.endsWith('_t') ? 'image' : base === 'sampler_t' ? 'sampler' : (space ?? 'value');
  const type = VECTOR_TYPES.get(base) ?? null;
  const isReadOnly =
    kind === 'image'
      ? !has('write_only') && !has('read_write')
      : kind === 'constant' || /\bconst\b/.test(plain.split('*')[0]);
  return {
    name,
    declaration,
    kind,
    isReadOnly,
    type,
    bytes: type && vectorBytes(type),
    typeName: base + (space ? '*' : ''),
  };
}

function bodyFrom(code: string, start: number): string {
  let [end, depth] = [start, 1];
  for (; end < code.length && depth > 0; end++) depth += code[end] === '{' ? 1 : code[end] === '}' ? -1 : 0;
  return code.slice(start, end);
}

/** `defines` are the names of the macros that come from outside the source. */
export function scanKernels(source: string, defines: string[] = []): ScannedKernel[] {
  const code = withoutComments(source).replace(/^#line .*/gm, '');
  const macros = new Set([...defines, ...Array.from(code.matchAll(/#\s*define\s+(\w+)/g), (found) => found[1])]);
  const found = [...code.matchAll(KERNEL)];
  return found.map(({ 0: whole, 1: before, 2: between, 3: name, 4: list, 5: after, index }) => {
    const inner = list.slice(1, -1).trim();
    const parameters = /^(void)?$/.test(inner) ? [] : inner.split(/,(?![^()]*\))/).map(parameterOf);
    const words = [name, ...(inner.match(/\w+/g) ?? [])];
    return {
      name,
      parameters,
      requiredGroup:
        /reqd_work_group_size\s*\(([^()]*)\)/
          .exec(before + between + after)?.[1]
          .split(',')
          .map((size) => size.trim()) ?? null,
      body: bodyFrom(code, index + whole.length),
      isCertain:
        !inner.includes('#') &&
        !words.some((word) => macros.has(word)) &&
        found.filter((other) => other[3] === name).length === 1,
    };
  });
}

/** Whether the scan knows all that a compiler would say of it. */
export function isFullyKnown({ kind, type }: TypedParameter): boolean {
  return type !== null || kind === 'image' || kind === 'sampler';
}
