import { basename } from 'node:path';
import { product } from '../../arrays/elements.ts';
import type { Value } from '../../expression/index.ts';
import { unknownName } from '../../model/errors.ts';
import type { ArgumentInfo, Place } from '../../model/experiments/experiment.ts';
import { blaming, mistake, topOf } from '../../model/experiments/mistake.ts';
import { asList } from '../../model/lists.ts';
import type { Params, WorkloadInfo } from '../../model/workloads/workload.ts';
import type { Snapshot } from '../../plan/workload.ts';
import { sha256 } from '../../system/hash.ts';
import { isArray, type CaseArgument } from '../bind/arguments.ts';
import { isKernelVaried } from '../bind/program.ts';
import type { DataFile } from '../file/data-files.ts';
import { wordsIn } from '../file/info.ts';
import type { Language, Parts } from '../language.ts';
import { NativeLanguage } from '../native.ts';
import { isScriptPath, readModules, withoutComments } from './modules.ts';
import { recall, type Answer, type Call, type Question } from './protocol.ts';

/** Once the script has run, a snapshot also holds what `inputs` gave for each problem. */
export type ScriptedSnapshot = Snapshot & { inputs?: Answer[] };

type Parameter = Pick<ArgumentInfo, 'name' | 'kind' | 'declaration'>;

type ScriptParts = Pick<Parts, 'files' | 'data' | 'reader' | 'settings'>;

/** The experiment, which is whole only after its script has been read. */
interface Owner {
  info: WorkloadInfo;
  main: Language;
  reference: Language | null;
}

/** In an argument that is passed by value. */
const MOST_SCALARS = 1024;

const isBare = (argument: CaseArgument): boolean => isArray(argument) && !argument.shape && !argument.file;

/** As Python's `json` reads it, which knows long integers, `Infinity` and `2.0`. */
export function jsonOf(value: Value, isFloat = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => jsonOf(item)).join()}]`;
  if (typeof value !== 'number' && typeof value !== 'bigint') return JSON.stringify(value);
  return isFloat && /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
}

/** An experiment's Python script, as text. Nothing here runs it: the workbench does, and only for a run. */
export class Script {
  readonly path: string;
  readonly parts: ScriptParts;
  private readonly owner: Owner;
  private read: { texts: Map<string, string>; id: string; code: string; caseNames: string[] } | undefined;

  constructor(given: string, parts: ScriptParts, owner: Owner) {
    this.owner = owner;
    this.parts = parts;
    this.path = parts.reader.path(given);
    if (!isScriptPath(given))
      throw mistake(parts.reader.place(['script']), 'The script is a Python file, such as script: reference.py.');
  }

  /** Read when first needed, so that the kernel stays the first of the experiment's files. */
  get modules(): NonNullable<Script['read']> {
    if (this.read) return this.read;
    const texts = blaming(this.parts.reader.place(['script']), () => readModules(this.path, this.parts.files));
    const code = withoutComments([...texts.values()].join('\n'));
    const caseNames = Array.from(code.matchAll(/(?:\[|\.get\() *["']([\w.]+)["']/g), ([, name]) => name);
    return (this.read = { texts, id: sha256(JSON.stringify([...texts])), code, caseNames: [...new Set(caseNames)] });
  }

  question(call: Call, params: Params): Question {
    const [{ settings }, { info, main }] = [this.parts, this.owner];
    const names = settings.namesFor(params);
    const macros = main instanceof NativeLanguage ? main.sourceNumbers(names) : undefined;
    const scope = new Map(settings.scopeFor(params) as ReadonlyMap<string, Value | undefined>);
    for (const name of this.modules.caseNames) if (!scope.has(name)) scope.set(name, macros?.(name));
    const entries = [...scope].flatMap(([name, value]) =>
      value === undefined ? [] : [[`case.${name}`, jsonOf(value, names.floats.has(name))] as const],
    );
    const problem = info.axes.flatMap(({ id, role }) => (role === 'problem' ? `case.${id}` : []));
    return { script: this.modules.id, call, values: Object.fromEntries(entries), problem, arrays: {}, files: {} };
  }

  /** What `inputs` gave for this case, if it has been called. */
  inputsOf(params: Params): Answer | undefined {
    const { inputs }: ScriptedSnapshot = this.parts.files.snapshot;
    return inputs && recall(inputs, this.question('inputs', params).values);
  }

  keepInputs(answer: Answer): void {
    const snapshot: ScriptedSnapshot = this.parts.files.snapshot;
    snapshot.inputs = [...(snapshot.inputs ?? []), answer];
  }

  defines(call: Call, params: Params): boolean {
    return this.inputsOf(params)?.defines?.includes(call) ?? false;
  }

  /** One of the arrays of an answer, as a data file. */
  fileOf(call: Call, { arrays, place = topOf(this.path) }: Answer, name: string): DataFile {
    return { path: `${name} from ${call}() in ${basename(this.path)}`, made: arrays[name].path, name, keys: {}, place };
  }

  /** Puts what `inputs` gave into `args`, in place of any fill, file or value there. */
  complete(args: Map<string, CaseArgument>, params: Params, language: Language): void {
    const answer = this.inputsOf(params);
    if (!answer) return this.standIn(args, params);
    const parameters = language.parametersOf(params);
    for (const name of Object.keys(answer.arrays).filter((each) => !each.startsWith('_') || args.has(each))) {
      const parameter = parameters.find((each) => each.name === name);
      const argument = this.argumentFrom(answer, name, args.get(name), parameter);
      for (const [alias, other] of args) if (other.name === name) args.set(alias, argument);
      args.set(name, argument);
    }
    const bare = [...args.values()].find(isBare);
    if (bare)
      throw mistake(bare.place, `${bare.name} needs a shape, such as shape: [n], a file, or an array from inputs().`);
  }

  /** Whether the case cannot be examined further until the script has run. */
  isAwaited(params: Params): boolean {
    return (
      !this.inputsOf(params) && this.languages.filter((language) => this.lacksArguments(params, language)).length > 0
    );
  }

  private get languages(): Language[] {
    return [this.owner.main, ...asList(this.owner.reference)];
  }

  private lacksArguments(params: Params, language: Language): boolean {
    const program = language.programOf(params);
    const { args, scope } = program;
    // A run knows its data files from the start.
    for (const file of [...args.values()].filter(isArray).flatMap((each) => each.file ?? []))
      blaming(file.place, () => this.parts.files.stamp(file.path));
    const names = language.parametersOf(params).map(({ name }) => name);
    const isOpen = [...args.values()].some(isBare) || names.some((name) => !args.has(name) && !scope.has(name));
    return isOpen || names.length === 0 || isKernelVaried(this.parts.reader, program);
  }

  /** A misspelt name would leave its buffer with random contents. */
  requireKnownNames(params: Params): void {
    const answer = this.inputsOf(params);
    const { spec } = this.parts.reader.document;
    const declared = this.languages.flatMap((language) => language.parametersOf(params)).map(({ name }) => name);
    const known = [...new Set([...declared, ...Object.keys(spec.args ?? {})])];
    const stranger = Object.keys(answer?.arrays ?? {}).find(
      (name) =>
        !name.startsWith('_') && ![...known, ...wordsIn(spec.steps)].includes(name) && !this.mayBeParameter(name),
    );
    if (stranger === undefined) return;
    const advice = 'A name that starts with _ goes only to expected() and check().';
    const cause = unknownName('kernel parameter', stranger, known).message;
    throw mistake(answer?.place ?? topOf(this.path), `In what inputs() returned: ${cause} ${advice}`);
  }

  /** Of another kernel, or under other macros. In a declaration, a name follows its type and not a comma. */
  private mayBeParameter(name: string): boolean {
    const { file, texts } = this.parts.files.snapshot;
    if (!/^\w+$/.test(name)) return false;
    const declaration = new RegExp(`^[^;=\\n]*[\\w}][ \\t*]+${name}\\s*(<>|\\[\\w*\\])*\\s*[,)]`, 'm');
    return Object.keys(texts).some((path) => path !== file && !isScriptPath(path) && declaration.test(texts[path]));
  }

  /** Steps may name a buffer that only the script will give. */
  private standIn(args: Map<string, CaseArgument>, params: Params): void {
    const { reader, settings } = this.parts;
    const scope = settings.scopeFor(params);
    for (const name of wordsIn(reader.document.spec.steps)) {
      if (args.has(name) || scope.has(name) || !new RegExp(`["']${name}["']|[(,]\\s*${name}=`).test(this.modules.code))
        continue;
      args.set(name, { kind: 'buffer', name, place: reader.place(['script']) });
    }
  }

  private argumentFrom(answer: Answer, name: string, listed?: CaseArgument, parameter?: Parameter): CaseArgument {
    const file = this.fileOf('inputs', answer, name);
    const place: Place = file.place;
    const kind = listed?.kind ?? parameter?.kind ?? (answer.arrays[name].shape.length === 0 ? 'scalar' : 'buffer');
    if (listed && isArray(listed)) return { ...listed, fill: undefined, iter: undefined, file };
    if (kind === 'buffer') return { kind, name, place, file };
    if (kind === 'image') return { kind, name, place, file, rank: parameter?.declaration.includes('3d') ? 3 : 2 };
    if (kind !== 'scalar') throw mistake(place, `inputs() cannot give ${name}, which is no array or number. Use args.`);
    const { shape, read } = this.parts.data.read(file, 'uchar');
    if (product(shape) > MOST_SCALARS)
      throw mistake(place, `${file.path} has shape [${shape.join(', ')}], but the kernel takes it by value.`);
    return { kind, name, place, values: Array.from({ length: product(shape) }, (_, at) => read(at)) };
  }
}
