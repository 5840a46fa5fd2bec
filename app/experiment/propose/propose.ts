import { dirname, resolve } from 'node:path';
import { openclKernels, type Kernel } from '../../c/kernels.ts';
import { SourceError, spell } from '../../c/tokens.ts';
import { UnknownNameError } from '../../expression/index.ts';
import { isBrookPath } from '../../model/experiments/experiment.ts';
import { mistake, topOf } from '../../model/experiments/mistake.ts';
import { originsOf } from '../../model/line-map.ts';
import { cached } from '../../model/lists.ts';
import { proposeForBrook } from '../brook/propose.ts';
import type { Files } from '../file/files.ts';
import { closingLines, openingLines, type Proposal } from '../file/proposal.ts';
import { Assembler } from '../source/assemble.ts';
import { Reading } from '../source/reading.ts';
import { guessArgument } from './arguments.ts';
import { chooseLayout, hasGroups, USUAL_GROUPS } from './layout.ts';
import { missingMacros, type MissingMacro } from './macros.ts';
import { chooseProblem } from './problem.ts';
import { isKnob, roleOf } from './roles.ts';
import { rankOf, Study } from './study.ts';

interface Options {
  kernel?: string;
  /** Where the text will be saved. */
  folder?: string;
}

const TEMPLATE_VALUE = 4;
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
      if (!name || scope.has(name)) throw error;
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
  if (kernel) return kernel;
  const cause =
    kernels.length > 0
      ? `There is no kernel ${wanted}. Choose from: ${kernels.map(({ name }) => name).join(', ')}.`
      : 'No "__kernel void NAME(...) {" was found. If it needs a macro from outside, write an experiment file.';
  throw mistake(topOf(file), cause);
}

/** Reads the source with a guess for each macro that it lacks. Sizes stay undefined, so that trials can vary them. */
function studyOf(source: string, file: string, wanted?: string): { study: Study; macros: MissingMacro[] } {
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
  const names = (open: boolean): string[] => macros.filter((macro) => isOpen(macro) === open).map(({ name }) => name);
  return { study: new Study(reading, kernelIn(reading, wanted, file), names(false), names(true)), macros };
}

/** Dotted names as lines of nested YAML. */
function nestedValues(names: string[]): string[] {
  return [...Map.groupBy(names, (name) => name.split('.')[0])].flatMap(([head, group]) => {
    const tails = group.map((name) => name.slice(head.length + 1)).filter(Boolean);
    if (tails.length === 0) return `${head}: ${TEMPLATE_VALUE}`;
    return [`${head}:`, ...nestedValues(tails).map((line) => `  ${line}`)];
  });
}

function proposalOf(source: string, wanted: string[], file: string, options: Options): Proposal {
  const { study, macros } = studyOf(source, file, options.kernel);
  const { kernel, parameters, sizes, reading } = study;
  const kernels = openclKernels(reading.unit).map(({ name }) => name);
  const problem = chooseProblem(study, chooseLayout(study));
  const { layout, names } = problem;
  const guesses = parameters.map((parameter, at) => {
    const [spec, reason] = guessArgument(parameter, { study, ...problem });
    const [written, base] = [spell(kernel.parameters[at].tokens), reading.unit.baseOf(kernel.parameters[at])];
    const isAlias = parameter.type && !new RegExp(`\\b(${base}|unsigned)\\b`).test(written);
    return { name: parameter.name, spec, reason, written: isAlias ? `${written}, of ${base}` : written };
  });
  const defines = macros.map(({ name, value }) => {
    const scalar = study.scalars.find((each) => each.name === name);
    if (!scalar) return { name, value };
    return { name, value: isKnob(scalar.role) ? String(names[name]) : study.argumentOf(scalar, layout)[0] };
  });
  const knobs = study.knobs.map(({ name }) => name).filter((name) => !macros.some((macro) => macro.name === name));
  const values = [...(study.hasFixedSizes ? [] : sizes), ...knobs];
  const templateValues = wanted.filter((name) => !values.includes(name));
  const spelt = (extents: string[]): string => extents.map((text) => study.numberOf(text, names)).join(' x ');
  const group = hasGroups(study) ? layout.group : null;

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
      : `# local: [${USUAL_GROUPS[study.rank - 1].join(', ')}] # left out: the driver chooses`,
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

/** Guesses an experiment from what a kernel does with its parameters. */
export function propose(files: Files, options: Options = {}): Proposal {
  const { file } = files.snapshot;
  if (isBrookPath(file)) return proposeForBrook(files, options);
  const { source, wanted } = sourceOf(files);
  const key = JSON.stringify([source, wanted, file, options]);
  if (kept.size > MOST_KEPT) kept.clear();
  return cached(kept, key, () => proposalOf(source, wanted, file, options));
}
