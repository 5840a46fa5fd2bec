import { dirname, resolve } from 'node:path';
import { product, roundUp } from '../../arrays/elements.ts';
import { openclKernels, requiredGroupOf, type Kernel } from '../../c/kernels.ts';
import { originsOf } from '../../model/line-map.ts';
import { SourceError, spell } from '../../c/tokens.ts';
import { likelyUnit, numberOf, type Unit } from '../../c/unit.ts';
import { UnknownNameError } from '../../expression/index.ts';
import { isBrookPath } from '../../model/experiments/experiment.ts';
import { mistake, topOf } from '../../model/experiments/mistake.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { proposeForBrook } from '../brook/propose.ts';
import type { Files } from '../file/files.ts';
import { closingLines, openingLines, type Proposal } from '../file/proposal.ts';
import { Assembler } from '../source/assemble.ts';
import { typedParameter } from '../source/scan.ts';
import { guessArgument, matricesOf } from './arguments.ts';

/**
 * Square and cubic, so that a size parameter is right whichever extent it means. With `constantSide`, a buffer of
 * float4 still fits the 64 KiB of constant memory that every device has.
 */
const DOMAINS = [
  { sizes: ['n'], side: 2 ** 20, constantSide: 1024, group: [64] },
  { sizes: ['w', 'h'], side: 512, constantSide: 32, group: [8, 8] },
  { sizes: ['w', 'h', 'd'], side: 64, constantSide: 16, group: [4, 4, 4] },
];
const TEMPLATE_VALUE = 4;

/** The bodies of a kernel and of the functions that it calls. */
function codeOf({ body }: Kernel, unit: Unit): string {
  const functions = Map.groupBy(
    unit.declarations.filter(({ scope }) => scope !== null),
    ({ name }) => name?.text,
  );
  const bodies = [body];
  for (const tokens of bodies)
    for (const { text } of tokens) {
      for (const { function: found, end } of functions.get(text) ?? [])
        bodies.push(unit.tokens.slice(found?.body ?? end, end));
      functions.delete(text);
    }
  return bodies.map(spell).join('\n');
}

function rankOf(code: string, parameters: TypedParameter[]): number {
  const used = Array.from(
    code.matchAll(/get_(?:global|local|group)_id ?\( ?([012])/g),
    (found) => Number(found[1]) + 1,
  );
  const images = parameters.map(({ kind, typeName }) => (kind === 'image' ? Number(typeName[5]) : 1));
  return Math.max(1, ...new Set(used), ...images);
}

/** Renders a template by giving a small number to each name that it turns out to want. */
function sourceOf(files: Files): { source: string; wanted: string[] } {
  const { file } = files.snapshot;
  const assembler = new Assembler(files, [{ path: file, place: topOf(file) }], []);
  for (const scope = new Map<string, number>(); ;) {
    try {
      return { source: assembler.assemble({ scope, floats: new Set() }).text, wanted: [...scope.keys()] };
    } catch (error) {
      const name = error instanceof Error && error.cause instanceof UnknownNameError && error.cause.sought;
      if (!name || scope.has(name)) throw error;
      scope.set(name, TEMPLATE_VALUE);
    }
  }
}

function unitOf(source: string, file: string): Unit {
  try {
    return likelyUnit(source, {});
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const origin = originsOf(source)[error.place.line] ?? { file, line: 1 };
    throw mistake({ ...error.place, line: origin.line, file: resolve(dirname(file), origin.file) }, error.message);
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
  const unit = unitOf(source, file);
  const kernels = openclKernels(unit);
  const kernel = kernels.find(({ name }) => name === (options.kernel ?? name));
  const names = kernels.map(({ name }) => name).join(', ');
  if (!kernel) {
    const cause =
      kernels.length > 0
        ? `There is no kernel ${options.kernel}. Choose from: ${names}.`
        : 'No "__kernel void NAME(...) {" was found. If it needs a macro from outside, write an experiment file.';
    throw mistake(topOf(file), cause);
  }
  const parameters = kernel.parameters.map((declaration) => typedParameter(declaration, unit));
  const code = codeOf(kernel, unit);
  const rank = rankOf(code, parameters);
  const { sizes, group: usual } = DOMAINS[rank - 1];
  const required = requiredGroupOf(kernel)?.map(numberOf);
  const group = usual.map((size, axis) => required?.[axis] || size);
  const hasGroups =
    required !== undefined ||
    /\b(get_local_(id|size)|barrier|(__)?local)\b/.test(code) ||
    parameters.some(({ kind }) => kind === 'local');
  const matrices = rank === 1 ? matricesOf(kernel) : [];
  const { side, constantSide } = DOMAINS[matrices.length > 0 ? 1 : rank - 1];
  const hasConstants = parameters.some(({ kind }) => kind === 'constant');
  const extents = group.map((size) => roundUp(hasConstants ? constantSide : side, size));
  const context = { unit, kernel, sizes, groupSize: product(group), matrices };
  const guesses = kernel.parameters.map((declaration, at) => {
    const [spec, reason] = guessArgument(declaration, context);
    const [written, base] = [spell(declaration.tokens), unit.baseOf(declaration)];
    const isAlias = parameters[at].type && !new RegExp(`\\b(${base}|unsigned)\\b`).test(written);
    return { name: parameters[at].name, spec, reason, written: isAlias ? `${written}, of ${base}` : written };
  });
  const templateValues = wanted.filter((name) => !sizes.includes(name));

  const assumptions = [
    ...(kernels.length > 1 && !options.kernel ? [`${kernel.name} runs, as the first of ${names}.`] : []),
    `There are ${extents.join(' x ')} work-items${hasGroups ? `, in groups of ${group.join(' x ')}` : ''}.`,
    ...templateValues.map((name) => `The template's ${name} is ${TEMPLATE_VALUE}.`),
    ...guesses.map(({ name, reason }) => `${name} ${reason}.`),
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
    `${hasGroups ? '' : '# '}local: [${group.join(', ')}]${hasGroups ? '' : ' # left out: the driver chooses'}`,
    '',
    "# Shapes are as NumPy's, slowest first. Types come from the kernel.",
    'args:',
    ...guesses.map(({ name, spec, written }) => `  ${name}: ${spec} # ${written}`),
    ...closingLines('Say what is right, and a wrong result gets no time.', sizes),
  ];
  return { text: `${lines.join('\n')}\n`, assumptions };
}
