import { basename } from 'node:path';
import type { Value } from '../../expression/index.ts';
import { blaming, mistake, topOf } from '../../model/experiments/mistake.ts';
import { asList } from '../../model/lists.ts';
import type { Params, WorkloadInfo } from '../../model/workloads/workload.ts';
import type { Snapshot } from '../../plan/workload.ts';
import type { DataFile } from '../file/data-files.ts';
import type { Language, Parts } from '../language.ts';
import { NativeLanguage } from '../native.ts';
import { isScriptPath, readModules, type Modules } from './modules.ts';
import { recall, type Answer, type Call, type Question } from './protocol.ts';

/** Once the script has run, a snapshot also holds what `inputs` gave for each problem. */
export type ScriptedSnapshot = Snapshot & { inputs?: Answer[] };

type ScriptParts = Pick<Parts, 'files' | 'data' | 'reader' | 'settings'>;

/** The experiment, which is whole only after its script has been read. */
interface Owner {
  info: WorkloadInfo;
  main: Language;
  reference: Language | null;
}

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
  private read: Modules | undefined;

  constructor(given: string, parts: ScriptParts, owner: Owner) {
    this.owner = owner;
    this.parts = parts;
    this.path = parts.reader.path(given);
    if (!isScriptPath(given))
      throw mistake(parts.reader.place(['script']), 'The script is a Python file, such as script: reference.py.');
  }

  /** Read when first needed, so that the kernel stays the first of the experiment's files. */
  get modules(): Modules {
    const { reader, files } = this.parts;
    return (this.read ??= blaming(reader.place(['script']), () => readModules(this.path, files)));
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

  get languages(): Language[] {
    return [this.owner.main, ...asList(this.owner.reference)];
  }
}
