import { dirname, resolve } from 'node:path';
import { openclKernels, type Kernel } from '../../c/kernels.ts';
import { SourceError, spell } from '../../c/tokens.ts';
import { UnknownNameError } from '../../expression/index.ts';
import { isBrookPath, isKernelPath } from '../../model/experiments/experiment.ts';
import { mistake, topOf } from '../../model/experiments/mistake.ts';
import { isSizeName } from '../../model/experiments/size-names.ts';
import { originsOf } from '../../model/line-map.ts';
import { cached } from '../../model/lists.ts';
import type { Snapshot } from '../../plan/workload.ts';
import { proposeForBrook } from '../brook/propose.ts';
import type { Files } from '../file/files.ts';
import { closingLines, openingLines, type Proposal } from '../file/proposal.ts';
import { Assembler } from '../source/assemble.ts';
import { Reading } from '../source/reading.ts';
import { guessArgument, realNumbers } from './arguments.ts';
import { chooseLayout, hasGroups, nameSizes, USUAL_GROUPS } from './layout.ts';
import { missingMacros, REAL_STAND_IN, type MissingMacro } from './macros.ts';
import { chooseProblem } from './problem.ts';
import { isKnob, roleOf } from './roles.ts';
import { KernelAnalysis, plainSizesFor, rankOf, type Layout } from './kernel-analysis.ts';

interface Options {
  kernel?: string;
  /** Where the text will be saved. */
  folder?: string;
}

/** A bare kernel's snapshot holds the sizes that the request names, so that the device process proposes the same. */
type BareSnapshot = Snapshot & { askedSizes?: string[] };

const TEMPLATE_VALUE = 4;
const MAX_TEMPLATE_VALUES = 256;
const MAX_PARAMETERS = 256;
/** A macro that chooses a branch may bring further ones to light. */
const MACRO_ROUNDS = 3;

/** Renders a template by giving a small number to each name that it turns out to want. */
function sourceOf(files: Files): { source: string; wanted: string[] } {
  const { file } = files.snapshot;
  const assembler = new Assembler(files, [{ path: file, place: topOf(file) }], []);
  for (const scope = new Map<string, number>(); ;) {
    try {
      return { source: assembler.assemble({ scope, floats: new Set() }).text, wanted: [...scope.keys()] };
    } catch (error) {
      const name = error instanceof Error && error.cause instanceof UnknownNameError && error.cause.sought;
      if (!name || scope.has(name) || scope.size >= MAX_TEMPLATE_VALUES) throw error;
      scope.set(name, TEMPLATE_VALUE);
    }
  }
}

function readingOf(source: string, file: string, macros: MissingMacro[]): Reading {
  try {
    return new Reading(source, Object.fromEntries(macros.map(({ name, value }) => [name, value])));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const origin = originsOf(source)[error.place.line] ?? { file, line: 1 };
    throw mistake({ ...error.place, line: origin.line, file: resolve(dirname(file), origin.file) }, error.message);
  }
}

function kernelIn({ unit }: Reading, wanted: string | undefined, file: string): Kernel {
  const kernels = openclKernels(unit);
  const kernel = kernels.find(({ name }) => name === (wanted ?? name));
  if (kernel && kernel.parameters.length > MAX_PARAMETERS)
    throw mistake(
      topOf(file),
      `${kernel.name} has more than ${MAX_PARAMETERS} parameters, which is too many to guess. Write an experiment file.`,
    );
  if (kernel) return kernel;
  const cause =
    kernels.length > 0
      ? `There is no kernel ${wanted}. Choose from: ${kernels.map(({ name }) => name).join(', ')}.`
      : 'No "__kernel void NAME(...) {" was found. If it needs a macro from outside, write an experiment file.';
  throw mistake(topOf(file), cause);
}

/** Reads the source with a guess for each macro that it lacks. Sizes stay undefined, so that trials can vary them. */
function analysisOf(
  source: string,
  file: string,
  asked: string[],
  wanted?: string,
): { analysis: KernelAnalysis; layout: Layout; macros: MissingMacro[] } {
  const macros: MissingMacro[] = [];
  const isOpen = ({ name, use }: MissingMacro): boolean =>
    use === 'number' && (roleOf(name) === 'size' || isKnob(roleOf(name)));
  let reading = readingOf(source, file, []);
  for (let round = 0; round < MACRO_ROUNDS; round++) {
    const first = openclKernels(reading.unit).find(({ name }) => name === (wanted ?? name));
    const found = missingMacros(reading, first ? rankOf(first, reading.unit) : 1);
    const added = found.filter(({ name }) => !macros.some((macro) => macro.name === name));
    if (added.length === 0) break;
    macros.push(...added);
    reading = readingOf(
      source,
      file,
      macros.filter((macro) => !isOpen(macro)),
    );
  }
  const given = Object.fromEntries(macros.filter((macro) => !isOpen(macro)).map(({ name, value }) => [name, value]));
  const [kernel, open] = [kernelIn(reading, wanted, file), macros.filter(isOpen).map(({ name }) => name)];
  const fitted = new KernelAnalysis(reading, kernel, given, open);
  const layout = nameSizes(fitted, chooseLayout(fitted), asked);
  const sizes = plainSizesFor(fitted, asked);
  if (!sizes) return { analysis: fitted, layout, macros };
  const plain = new KernelAnalysis(reading, kernel, given, open, sizes);
  return { analysis: plain, layout: chooseLayout(plain), macros };
}

/** Dotted names as lines of nested YAML. */
function nestedValues(names: string[]): string[] {
  return [...Map.groupBy(names, (name) => name.split('.')[0])].flatMap(([head, group]) => {
    const tails = group.map((name) => name.slice(head.length + 1)).filter(Boolean);
    if (tails.length === 0) return `${head}: ${TEMPLATE_VALUE}`;
    return [`${head}:`, ...nestedValues(tails).map((line) => `  ${line}`)];
  });
}

function proposalOf(source: string, wanted: string[], asked: string[], file: string, options: Options): Proposal {
  const { analysis, macros, layout: chosen } = analysisOf(source, file, [...asked, ...wanted], options.kernel);
  const { kernel, parameters, sizes, reading } = analysis;
  const kernels = openclKernels(reading.unit).map(({ name }) => name);
  const problem = chooseProblem(analysis, chosen);
  const nextReal = realNumbers();
  const { layout, names } = problem;
  const guesses = parameters.map((parameter, at) => {
    const [spec, reason] = guessArgument(parameter, { analysis, nextReal, ...problem });
    const [written, base] = [spell(kernel.parameters[at].tokens), reading.unit.baseOf(kernel.parameters[at])];
    const isAlias = parameter.type && !new RegExp(`\\b(${base}|unsigned)\\b`).test(written);
    return { name: parameter.name, spec, reason, written: isAlias ? `${written}, of ${base}` : written };
  });
  const defines = macros.map(({ name, value }) => {
    const scalar = analysis.scalars.find((each) => each.name === name);
    if (!scalar) return { name, value: value === REAL_STAND_IN ? `${nextReal()}f` : value };
    return { name, value: isKnob(scalar.role) ? String(names[name]) : analysis.argumentOf(scalar, layout)[0] };
  });
  const knobs = analysis.knobs.map(({ name }) => name).filter((name) => !macros.some((macro) => macro.name === name));
  const values = [...(analysis.hasFixedSizes ? [] : sizes), ...knobs];
  const templateValues = wanted.filter((name) => !values.includes(name));
  const spelt = (extents: string[]): string => extents.map((text) => analysis.numberOf(text, names)).join(' x ');
  const group = hasGroups(analysis) ? layout.group : null;

  const assumptions = [
    ...(kernels.length > 1 && !options.kernel ? [`${kernel.name} runs, as the first of ${kernels.join(', ')}.`] : []),
    `There are ${spelt(layout.global)} work-items${group ? `, in groups of ${spelt(group)}` : ''}.`,
    ...templateValues.map((name) => `The template's ${name} is ${TEMPLATE_VALUE}.`),
    ...defines.map(({ name, value }) => `The macro ${name}, which the source does not define, is ${value}.`),
    ...guesses.map(({ name, reason }) => `${name} ${reason}.`),
  ];
  const valueLines = [...values.map((name) => `${name}: ${names[name]}`), ...nestedValues(templateValues)];
  const lines = [
    ...openingLines(file, options.folder),
    `kernel: ${kernel.name}${kernels.length > 1 ? ` # one of ${kernels.join(', ')}` : ''}`,
    '',
    '# A list is an axis: each of its values is run.',
    ...(valueLines.length > 0 ? ['values:', ...valueLines.map((line) => `  ${line}`)] : []),
    ...(defines.length > 0
      ? ['defines: # the same, and also -D macros', ...defines.map(({ name, value }) => `  ${name}: ${value}`)]
      : ['# defines: { TILE: [8, 16] } # the same, and also -D macros']),
    '',
    `global: [${layout.global.join(', ')}] # x first`,
    group
      ? `local: [${group.join(', ')}]`
      : `# local: [${USUAL_GROUPS[analysis.rank - 1].join(', ')}] # left out: the driver chooses`,
    '',
    "# Shapes are as NumPy's, slowest first. Types come from the kernel.",
    'args:',
    ...guesses.map(({ name, spec, written }) => `  ${name}: ${spec} # ${written}`),
    ...closingLines('Say what is right, and a wrong result gets no time.', sizes),
  ];
  return { text: `${lines.join('\n')}\n`, assumptions };
}

/** A run asks several times, and an editor after each change. */
const kept = new Map<string, Proposal>();
const MOST_KEPT = 8;

/** Makes the proposal for these files one that has these axes, where the kernel can have them. */
export function askForAxes(files: Files, axes: string[]): void {
  const [snapshot, sizes]: [BareSnapshot, string[]] = [files.snapshot, axes.filter(isSizeName)];
  if (isKernelPath(snapshot.file) && sizes.length > 0) snapshot.askedSizes = sizes;
}

/** Guesses an experiment from what a kernel does with its parameters. */
export function propose(files: Files, options: Options = {}): Proposal {
  const { file, askedSizes = [] }: BareSnapshot = files.snapshot;
  if (isBrookPath(file)) return proposeForBrook(files, options);
  const { source, wanted } = sourceOf(files);
  const key = JSON.stringify([source, wanted, askedSizes, file, options]);
  if (kept.size > MOST_KEPT) kept.clear();
  return cached(kept, key, () => proposalOf(source, wanted, askedSizes, file, options));
}
