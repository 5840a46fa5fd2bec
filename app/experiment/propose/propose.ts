import { isReal } from '../../arrays/numbers.ts';
import { UnknownNameError } from '../../expression/index.ts';
import { isBrookPath } from '../../model/experiments/experiment.ts';
import { Mistake, mistake } from '../../model/experiments/mistake.ts';
import { kindOf } from '../bind/bind.ts';
import { proposeForBrook } from '../brook/propose.ts';
import type { Files } from '../file/files.ts';
import { Assembler } from '../source/assemble.ts';
import { roughlyPreprocessed } from '../source/preprocess.ts';
import { scanKernels, type ScannedKernel, type ScannedParameter } from '../source/scan.ts';
import { openingLines, sizeNamedBy, type Proposal } from './proposal.ts';

/** Square and cubic, so that a size parameter is right whichever extent it means. */
const DOMAINS = [
  { values: { n: 2 ** 20 }, group: [64] },
  { values: { w: 512, h: 512 }, group: [8, 8] },
  { values: { w: 64, h: 64, d: 64 }, group: [4, 4, 4] },
];
const TEMPLATE_VALUE = 4;

function rankOf({ body, parameters }: ScannedKernel): number {
  const used = Array.from(
    body.matchAll(/get_(?:global|local|group)_id\s*\(\s*([012])/g),
    (found) => Number(found[1]) + 1,
  );
  return Math.max(1, ...used, ...parameters.map(({ kind, typeName }) => (kind === 'image' ? Number(typeName[5]) : 1)));
}

function isOnlyWritten(name: string, body: string): boolean {
  return !new RegExp(`\\b${name}\\b`).test(body.replace(new RegExp(`\\b${name}\\s*\\[[^;=]*?\\]\\s*=(?!=)`, 'g'), ''));
}

function structFields(type: string, code: string): string {
  const name = type.replace(/^struct /, '');
  const [, tagged, aliased] =
    new RegExp(`struct\\s+${name}\\s*\\{([^{}]*)\\}|\\{([^{}]*)\\}\\s*${name}\\s*;`).exec(code) ?? [];
  const fields = (tagged ?? aliased ?? '').split(';').flatMap((declaration) => {
    const [, fieldType, names = ''] = /^\s*((?:unsigned )?\w+)\s+([^]*)$/.exec(declaration) ?? [];
    return Array.from(names.matchAll(/(\w+)\s*(?:\[(\d+)\])?/g), ([, field, length]) => {
      const value = length
        ? `[${Array(Math.min(Number(length), 1024))
            .fill(1)
            .join(', ')}]`
        : 1;
      return `${field}: { ${fieldType}: ${value} }`;
    });
  });
  return `{ ${fields.join(', ')} }`;
}

function guess(
  parameter: ScannedParameter,
  { body }: ScannedKernel,
  sizes: string[],
  groupSize: number,
  code: string,
): [spec: string, reason: string] {
  const { name, type, typeName, isReadOnly, bytes } = parameter;
  const shape = `shape: [${sizes.toReversed().join(', ')}]`;
  switch (kindOf(parameter)) {
    case 'buffer': {
      const typed = typeName === 'void*' ? 'type: float, ' : '';
      if (!isReadOnly && isOnlyWritten(name, body))
        return [`{ ${typed}${shape} }`, 'is an output with one element for each work-item'];
      return [`{ ${typed}${shape}, fill: random }`, 'holds one random element for each work-item'];
    }
    case 'image': {
      const suffix = new RegExp(`_image(ui|i|f)\\s*\\(\\s*${name}\\b`).exec(body)?.[1];
      const [element, rank] = [suffix === 'ui' ? 'uint4' : suffix === 'i' ? 'int4' : 'float4', Number(typeName[5])];
      const extents = sizes.slice(0, rank).toReversed().join(', ');
      return [
        `{ image: ${rank}d, type: ${element}, shape: [${extents}]${isReadOnly ? ', fill: random' : ''} }`,
        `is an image of ${element}`,
      ];
    }
    case 'local':
      return [`{ local: ${groupSize} * ${bytes ?? 16} }`, 'has one element for each work-item of a group'];
    case 'sampler':
      return ['{ sampler: { filter: nearest } }', 'takes the nearest texel'];
    case 'struct':
      return [`{ struct: ${structFields(typeName, code)} }`, 'has 1 in every field'];
    default: {
      if (type && isReal(type.element)) return ['0.5', 'is 0.5'];
      const size = (bytes ?? 0) >= 4 && sizeNamedBy(name, sizes);
      return size ? [size, `is the size ${size}`] : ['1', 'is 1'];
    }
  }
}

/** Renders a template by giving a small number to each name that it turns out to want. */
function sourceOf(files: Files): { source: string; wanted: string[] } {
  const { file } = files.snapshot;
  const assembler = new Assembler(files, [{ path: file, place: { file, line: 1, column: 1 } }], []);
  for (const scope = new Map<string, number>(); ;) {
    try {
      return { source: assembler.assemble({ scope, floats: new Set() }).text, wanted: [...scope.keys()] };
    } catch (error) {
      const name = error instanceof Mistake && error.cause instanceof UnknownNameError && error.cause.sought;
      if (!name || scope.has(name)) throw error;
      scope.set(name, TEMPLATE_VALUE);
    }
  }
}

/** Dotted names as lines of nested YAML. */
function nestedValues(names: string[]): string[] {
  return [...Map.groupBy(names, (name) => name.split('.')[0])].flatMap(([head, group]) => {
    const tails = group.map((name) => name.slice(head.length + 1)).filter(Boolean);
    if (tails.length === 0) return `${head}: ${TEMPLATE_VALUE}`;
    return [`${head}:`, ...nestedValues(tails).map((line) => `  ${line}`)];
  });
}

/** Guesses an experiment from a kernel's signature. `folder` is where the text will be saved. */
export function propose(files: Files, options: { kernel?: string; folder?: string } = {}): Proposal {
  const { file } = files.snapshot;
  if (isBrookPath(file)) return proposeForBrook(files, options);
  const { source, wanted } = sourceOf(files);
  const code = roughlyPreprocessed(source);
  const kernels = scanKernels(code);
  const kernel = kernels.find(({ name }) => name === (options.kernel ?? name));
  const names = kernels.map(({ name }) => name).join(', ');
  if (!kernel) {
    const cause =
      kernels.length > 0
        ? `There is no kernel ${options.kernel}. Choose from: ${names}.`
        : 'No "__kernel void NAME(...) {" was found. If a macro makes it, write an experiment file.';
    throw mistake({ file, line: 1, column: 1 }, cause);
  }
  const rank = rankOf(kernel);
  const { values, group: usual } = DOMAINS[rank - 1];
  const required = kernel.requiredGroup?.slice(0, rank).map(Number);
  const group = required?.every(Number.isInteger) ? required : usual;
  const hasGroups =
    required !== undefined ||
    /\b(get_local_(id|size)|barrier|(__)?local)\b/.test(kernel.body) ||
    kernel.parameters.some(({ kind }) => kind === 'local');
  const sizes = Object.keys(values);
  const extents = Object.values<number | undefined>(values).map(
    (size = 1, axis) => Math.ceil(size / group[axis]) * group[axis],
  );
  const guesses = kernel.parameters.map((parameter) => ({
    parameter,
    guessed: guess(
      parameter,
      kernel,
      sizes,
      group.reduce((a, b) => a * b),
      code,
    ),
  }));
  const templateValues = wanted.filter((name) => !sizes.includes(name));

  const assumptions = [
    ...(kernels.length > 1 && !options.kernel ? [`${kernel.name} runs, as the first of ${names}.`] : []),
    `There are ${extents.join(' x ')} work-items${hasGroups ? `, in groups of ${group.join(' x ')}` : ''}.`,
    ...templateValues.map((name) => `The template's ${name} is ${TEMPLATE_VALUE}.`),
    ...guesses.map(({ parameter, guessed }) => `${parameter.name} ${guessed[1]}.`),
  ];
  const lines = [
    ...openingLines(file, options.folder),
    `kernel: ${kernel.name}${kernels.length > 1 ? ` # one of ${names}` : ''}`,
    '',
    '# A list is an axis: each of its values is run.',
    'values:',
    ...sizes.map((name, axis) => `  ${name}: ${extents[axis]}`),
    ...nestedValues(templateValues).map((line) => `  ${line}`),
    '# defines: { TILE: [8, 16] } # the same, and also -D macros',
    '',
    `global: [${sizes.join(', ')}] # x first`,
    `${hasGroups ? '' : '# '}local: [${group.join(', ')}] # left out: the driver chooses`,
    '',
    "# Shapes are as NumPy's, slowest first. Types come from the kernel.",
    'args:',
    ...guesses.map(({ parameter, guessed }) => `  ${parameter.name}: ${guessed[0]} # ${parameter.declaration}`),
    '',
    '# Say what is right, and a wrong result gets no time.',
    '# expect:',
    '#   OUTPUT: INPUT[i] * 2 # or { file: answer.npy, rtol: 1e-5 }',
    `# bytes: 8 * ${sizes.join(' * ')} # read and written, for GB/s`,
  ];
  return { text: `${lines.join('\n')}\n`, assumptions };
}
