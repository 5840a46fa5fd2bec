import { Formula, type Names } from '../../expression/formula.ts';
import { formatValue, isTrue, Variable, type Value } from '../../expression/index.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import { asList } from '../../model/lists.ts';
import type { AxisValue, Params } from '../../model/workloads/workload.ts';
import type { ExperimentDocument } from './document.ts';
import type { ValueSpec } from './format.ts';
import type { Path } from './schema-issues.ts';

export const MAX_AXIS_VALUES = 10_000;

/** One entry of `values` or `defines`. */
export interface Setting {
  name: string;
  place: Place;
  isDefine: boolean;
  isFloat: boolean;
  /** An axis's values, by the spelling that parameters use. */
  choices: Map<AxisValue, Value>;
  /** In place of choices, where it is computed from other settings. */
  formula?: Formula;
}

interface Entry {
  name: string;
  path: Path;
  given: ValueSpec;
}

function entriesOf(group: Record<string, ValueSpec>, parent: Path): Entry[] {
  return Object.entries(group).flatMap(([key, given]) => {
    const path = [...parent, key];
    return typeof given === 'object' && !Array.isArray(given)
      ? entriesOf(given, path)
      : { name: path.slice(1).join('.'), path, given };
  });
}

function spellingOf(value: Value): AxisValue {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'number' && Number.isFinite(value) ? value : formatValue(value);
}

const NO_NAMES: Names = { scope: new Map(), floats: new Set() };

/** The axes of an experiment, and the names that each point of them gives. It never lists the points. */
export class Settings {
  /** Each after those that it is computed from. */
  readonly all: Setting[] = [];
  readonly axes: Setting[];
  private readonly document: ExperimentDocument;
  private readonly entries = new Map<string, Entry>();

  constructor(document: ExperimentDocument) {
    this.document = document;
    const { values = {}, defines = {} } = document.spec;
    for (const entry of [...entriesOf(values, ['values']), ...entriesOf(defines, ['defines'])]) {
      if (this.entries.has(entry.name)) {
        throw mistake(
          document.placeOf(entry.path, true),
          `${entry.name} is also under values. Keep this one: a define is a value too.`,
        );
      }
      this.entries.set(entry.name, entry);
    }
    this.addInOrder();
    this.axes = this.all.filter(({ formula }) => !formula);
  }

  namesFor(params: Params): Names {
    const scope = new Map<string, Value>();
    for (const { name, choices, formula } of this.all) {
      scope.set(name, formula ? formula.value(scope) : (choices.get(params[name]) ?? params[name]));
    }
    const floats = this.all.filter(({ name, isFloat }) => isFloat || Number(scope.get(name)) % 1);
    return { scope, floats: new Set(floats.map(({ name }) => name)) };
  }

  /** These names and all that they are computed from. */
  behind(names: string[]): Set<string> {
    const found = new Set(names);
    for (const { name, formula } of this.all.toReversed())
      if (found.has(name)) formula?.names.forEach((used) => found.add(used));
    return found;
  }

  /** The `where` conditions, compiled once. */
  conditions(): { axes: string[]; holds(params: Params): boolean }[] {
    const scope = new Map(this.all.map(({ name }) => [name, new Variable()]));
    const formulas = asList(this.document.spec.where).map(
      (given, at) => new Formula(given, this.document.placeOf(['where', at])),
    );
    const sources = new Map(this.all.map((setting) => [setting.name, setting]));
    // Each computes only what it needs, so that an earlier condition can guard a division.
    return formulas.map((formula) => {
      const needed = this.behind(formula.names);
      const setters = [...scope]
        .filter(([name]) => needed.has(name))
        .map(([name, variable]) => {
          const { choices, formula } = sources.get(name) as Setting;
          const compute = formula?.compile(scope);
          return (params: Params) =>
            (variable.value = compute ? compute() : (choices.get(params[name]) ?? params[name]));
        });
      const test = formula.compile(scope);
      const holds = (params: Params): boolean => {
        for (const set of setters) set(params);
        return isTrue(test());
      };
      return { axes: [...needed], holds };
    });
  }

  /** Without recursion, since a file may hold a chain of thousands, each computed from the next. */
  private addInOrder(): void {
    const [added, floats, waiting] = [new Set<string>(), new Set<string>(), new Set<string>()];
    const pending = [...this.entries.values()].reverse();
    for (let entry; (entry = pending.at(-1));) {
      const { name, path } = entry;
      const formula = added.has(name) ? null : this.formulaOf(entry);
      const needed = formula?.names.find((used) => !added.has(used));
      if (needed === undefined) {
        if (!added.has(name)) this.add(entry, formula, floats);
        added.add(name);
        waiting.delete(name);
        pending.pop();
      } else if (waiting.add(name).has(needed)) {
        const chain = [...waiting, needed].join(' needs ');
        throw mistake(this.document.placeOf(path), `${needed} is computed from itself: ${chain}.`);
      } else pending.push(this.entries.get(needed) as Entry);
    }
  }

  /** Null unless the entry is computed from others. */
  private formulaOf({ name, path, given }: Entry): Formula | null {
    if (typeof given !== 'string') return null;
    // A define may be any C, and so may a value that goes into a template.
    const isArithmetic = (given.match(/\b[a-z_][\w.]*(?![\w.(])|[;{]/gi) ?? []).every((word) => this.entries.has(word));
    const formula = Formula.attempt(given, this.document.placeOf(path), path[0] === 'values' && isArithmetic);
    return formula?.names.length && formula.names.every((used) => used !== name && this.entries.has(used))
      ? formula
      : null;
  }

  /** `floats` names the settings so far that hold floats. */
  private add({ name, path, given }: Entry, formula: Formula | null, floats: Set<string>): void {
    const place = this.document.placeOf(path);
    const setting: Setting = { name, place, isDefine: path[0] === 'defines', isFloat: false, choices: new Map() };
    if (formula) Object.assign(setting, { formula, isFloat: formula.isFloat({ ...NO_NAMES, floats }) });
    else this.addChoices(setting, given, path);
    if (setting.isFloat) floats.add(name);
    this.all.push(setting);
  }

  private addChoices(setting: Setting, given: ValueSpec, path: Path): void {
    const { name, place } = setting;
    const values = asList(this.constantOf(given, path, setting));
    if (values.length === 0 || values.length > MAX_AXIS_VALUES) {
      throw mistake(place, `${name} has ${values.length} values. Give an axis from 1 to ${MAX_AXIS_VALUES}.`);
    }
    for (const value of values) setting.choices.set(spellingOf(value), value);
  }

  /** Text that is not a constant expression, such as `float4` or `1.5f`, stays text. */
  private constantOf(given: ValueSpec, path: Path, setting: Setting): Value {
    if (Array.isArray(given)) return given.map((item, at) => this.constantOf(item, [...path, at], setting));
    const place = this.document.placeOf(path);
    if (typeof given === 'object')
      throw mistake(place, 'A list holds numbers, text or lists, not maps. Use a list for each key.');
    if (typeof given === 'string' && /^(2|10)\^\d+$/.test(given)) new Formula(given, place);
    const formula = Formula.attempt(String(given), place);
    if (!formula || formula.names.length > 0 || /^["']/.test(formula.text)) return given;
    const value = formula.value(NO_NAMES.scope);
    // People write sizes as 1e6.
    setting.isFloat ||= formula.isFloat(NO_NAMES) && !/^\d+e\d+$/i.test(formula.text);
    return value;
  }
}
