import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { Document, isMap, visit } from 'yaml';
import { attempt } from '../../c/tokens.ts';
import { likelyUnit } from '../../c/unit.ts';
import { MAX_TEXT_BYTES } from '../../experiment/file/files.ts';
import { nameFromPath } from '../../experiment/file/info.ts';
import { shellCommand } from '../../model/command-line.ts';
import { InputError } from '../../model/errors.ts';
import { MAX_CASES } from '../../model/workloads/axes.ts';
import { CUDA_CPP, languageOfFiles } from '../../plan/language.ts';
import { readTextFile } from '../../system/read-text.ts';
import { argumentOf, expectationsOf, type Context } from './arguments.ts';
import { launchOf } from './launch.ts';
import { withT1 } from './read.ts';
import { T1Error, type T1, type T1Kernel } from './schema.ts';
import { conditionsOf, countOf, definesOf, parametersOf, rolesOf } from './space.ts';

export interface Conversion {
  /** The experiment file. */
  text: string;
  /** What was assumed or left out. */
  notes: string[];
  /** Tunes it as the T1 file asks. */
  command: string;
}

const KERNEL = 'KernelSpecification';

/** Accents are dropped, and a name with no Latin letter or digit becomes empty. */
const plainName = (name: string): string => name.normalize('NFD').replace(/\p{M}/gu, '').match(/\w+/g)?.join('-') ?? '';

const isCudaFile = (path: string): boolean => languageOfFiles([path]) === CUDA_CPP;

function sourceOf({ Language, KernelFile }: T1Kernel, folder: string, notes: string[]): string {
  if (Language === 'OpenCL') return KernelFile;
  const port = `${KernelFile.replace(/(\.\w+)+$/, '')}.cl`;
  const isThere = existsSync(resolve(folder, port));
  if (!isThere && isCudaFile(KernelFile)) {
    notes.push('The kernel is CUDA C++, so it needs a CUDA device.');
    return KernelFile;
  }
  notes.push(
    `The kernel is ${Language}, and ${isThere ? 'Weir takes its port,' : 'needs a port to OpenCL C as'} ${port}.`,
  );
  return port;
}

function optionsOf({ CompilerOptions }: T1Kernel, source: string, notes: string[]): string[] {
  const given = (CompilerOptions ?? []).join(' ').replace(/(?<=^|\s)(-[DI])\s+/g, '$1');
  return (given.match(/(?:"[^"]*"|\S)+/g) ?? []).flatMap((option) => {
    if (/^--?use_fast_math$/.test(option)) return '-cl-fast-relaxed-math';
    if (/^-(D|I|cl-|w$|Werror$)/.test(option)) return option;
    if (isCudaFile(source) && /^--?(std|maxrregcount|ftz|fmad|prec-div|prec-sqrt)=/.test(option)) return option;
    notes.push(`The option ${option} is not ${isCudaFile(source) ? 'known' : "OpenCL's"}, and is left out.`);
    return [];
  });
}

/** The kernel's own name for each argument, since those of the T1 file are free or missing. */
function namesOf({ kernel, parameters }: Context, source: string, notes: string[]): string[] {
  const given = kernel.Arguments ?? [];
  const places = given.map(({ Order }, at) => Order ?? at);
  let why = `${basename(source)} has no ${kernel.KernelName} with ${given.length} parameters that Weir could find`;
  try {
    const macros = Object.fromEntries(Object.entries(parameters).map(([name, [value]]) => [name, String(value)]));
    const text = readTextFile(source, MAX_TEXT_BYTES);
    const language = languageOfFiles([source]);
    const kernels = attempt(() => language.kernelsIn(likelyUnit(text, macros, language.macros)));
    const found = kernels?.find(({ name }) => name === kernel.KernelName);
    const names = found?.parameters.map(({ name }) => name?.text ?? '');
    if (
      names?.length === given.length &&
      new Set(places).size === given.length &&
      places.every((place) => place in names)
    )
      return places.map((place) => names[place]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    why = `${basename(source)} cannot be read`;
  }
  notes.push(`Give each of args the name of the kernel's own parameter: ${why}.`);
  return given.map(({ Name }, at) => Name || `argument_${places[at]}`);
}

function tuneFlags(t1: T1, size: () => number, notes: string[]): string[] {
  const given = t1.Search?.Name;
  const isExhaustive = given
    ? /^(deterministic|brute_?force)$/i.test(given)
    : !t1.Budget?.length && size() <= MAX_CASES;
  const search = isExhaustive ? 'exhaustive' : /^random(_?sample)?$/i.test(given ?? '') ? 'random' : 'adaptive';
  if (given && search === 'adaptive') notes.push(`Weir's adaptive search stands in for ${given}.`);
  const limits = { '--cases': Infinity, '--time': Infinity };
  t1.Budget?.forEach(({ Type, BudgetValue: value }, at) => {
    if (value <= 0) throw new T1Error(['Budget', at, 'BudgetValue'], 'A budget is above 0.');
    const cases = Type === 'ConfigurationFraction' ? value * size() : value;
    if (Type === 'TuningDuration') limits['--time'] = Math.min(limits['--time'], value);
    else limits['--cases'] = Math.min(limits['--cases'], Math.ceil(cases), MAX_CASES);
  });
  const budget = Object.entries(limits).flatMap(([flag, limit]) => (limit < Infinity ? [flag, String(limit)] : []));
  return ['--search', search, ...budget];
}

/** Lists and arguments go on one line each, as a person would write them. */
function yamlOf(experiment: object, heading: string[]): string {
  const document = new Document(experiment, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, path) {
      node.flow = isMap(node) ? path.length > 3 : node !== document.get('where');
    },
  });
  document.commentBefore = heading.map((line) => ` ${line.replace(/\s+/g, ' ')}`).join('\n');
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** The experiment file to be saved at `output`, for the T1 text that was read from `file`. Nothing is built or run. */
export function convertT1(text: string, file: string, output: string): Conversion {
  return withT1(text, file, (t1) => {
    const kernel = t1.KernelSpecification;
    const notes: string[] = [];
    const absolute = (path: string): string => resolve(dirname(file), path.replaceAll('\\', '/'));
    const pathTo = (path: string): string => relative(dirname(output), absolute(path)).replaceAll(sep, '/') || '.';
    const parameters = parametersOf(t1);
    const where = conditionsOf(t1, Object.keys(parameters));
    const context: Context = { kernel, parameters, pathTo };

    const source = sourceOf(kernel, dirname(file), notes);
    const options = optionsOf(kernel, source, notes);
    const given = kernel.Arguments ?? [];
    const names = namesOf(context, absolute(source), notes);
    const args = given.map((argument, at) => [names[at], argumentOf(argument, context, [KERNEL, 'Arguments', at])]);
    const expect = expectationsOf(new Map(given.map(({ Name }, at) => [Name || names[at], names[at]])), context);
    if (Object.keys(expect).length === 0)
      notes.push('There is no reference, so variants are checked against the first.');
    if (kernel.ReferenceArguments?.some(({ ValidationMethod }) => ValidationMethod === 'AbsoluteDifference'))
      notes.push('AbsoluteDifference limits the sum of all differences; atol limits each one, which is looser.');
    if (kernel.SharedMemory) notes.push(`SharedMemory is left out. Pass it as { local: ${kernel.SharedMemory} }.`);

    const experiment = {
      name: nameFromPath(plainName(t1.General?.BenchmarkName ?? '') || plainName(kernel.KernelName)),
      source: pathTo(source),
      kernel: kernel.KernelName,
      include: options.flatMap((option) =>
        option.startsWith('-I') ? pathTo(option.slice(2).replaceAll('"', '')) : [],
      ),
      options: options.filter((option) => !option.startsWith('-I')),
      // Kernels written for Kernel Tuner ask for this macro before they fall back on their own defaults.
      defines: { ...definesOf(t1, parameters), ...(kernel.ProblemSize && { kernel_tuner: 1 }) },
      roles: rolesOf(parameters, [args, expect]),
      where,
      ...launchOf(kernel, Object.keys(parameters)),
      args: Object.fromEntries(args) as object,
      expect,
    };
    const flags = tuneFlags(t1, () => countOf(parameters, where), notes);
    const commandFor = (path: string): string => shellCommand(['weir', 'tune', path, ...flags]);
    const heading = [`From ${basename(file)}. To tune it: ${commandFor(basename(output))}`, ...notes];
    const filled = Object.entries(experiment).filter(([, value]) => Object.keys(value).length > 0);
    return { text: yamlOf(Object.fromEntries(filled), heading), notes, command: commandFor(output) };
  });
}
