// The names that an experiment's expressions take from C: the source's macros, and settings written as C.
import { Formula } from '../../expression/formula.ts';
import type { Numeric, Scope, Value } from '../../expression/index.ts';
import { unlessThrown } from '../../model/errors.ts';
import { Mistake, topOf } from '../../model/experiments/mistake.ts';
import { asList } from '../../model/lists.ts';
import { allSteps, namesSetBy } from './step-names.ts';
import type { ExperimentSpec } from './format.ts';

/** The value of a macro, or of a name such as `sizeof(real)`. */
export type SourceNumbers = (name: string) => Numeric | undefined;

/** The extents of the work-group, x first. */
export const GROUP_NAMES = ['local_x', 'local_y', 'local_z'];

/** These have a meaning of their own, which no macro may take from them. */
const OWN_NAMES = ['i', 'random', 'random()', 'zeros', 'index', ...GROUP_NAMES];
/** Keys whose values are text, in which only `${ }` holds an expression. */
const TEXT_KEYS =
  /^(\$schema|name|description|source|script|include|options|roles|kernel|type|file|array|image|use|sampler|swap|copy)$/;
const MAPS_OF_NAMES = /^(args|expect|values|defines|struct|for|read)$/;
const MAX_CHAIN = 64;

const formulaOf = (text: string): Formula | null => unlessThrown(() => Formula.attempt(text, topOf('')), null, Mistake);

export class NumericNames {
  /** The names in settings that stay text, such as `n` in `n * sizeof(float)`. */
  readonly inTexts: string[] = [];
  /** Every name that an expression uses. */
  private readonly used = new Set<string>();
  /** Those that go into a file's name or are compared with text, where `1.5f` is not `1.5`. */
  private readonly spelt = new Set<string>();
  private readonly writtenAsC = new Set<string>();
  private readonly defines: string[];

  constructor(spec: ExperimentSpec) {
    const { values = {}, defines = {}, ...rest } = spec;
    const settings = { ...values, ...defines };
    this.defines = Object.keys(defines);
    this.collect({ values, defines }, false);
    // In a setting, any other word is text such as `float`, until an expression asks for that setting.
    for (const name of this.used) if (!(name in settings)) this.used.delete(name);
    this.collect(rest, false);
    for (const [name, given] of Object.entries(settings)) {
      for (const formula of asList(given).map((item) => (typeof item === 'string' ? formulaOf(item) : null))) {
        if (!formula?.isWrittenAsC && !formula?.names.some((used) => /^[A-Z]/.test(used) && !(used in settings)))
          continue;
        this.writtenAsC.add(name);
        // A scalar parameter takes the value of its own name.
        if (name in values) this.used.add(name);
        this.inTexts.push(...formula.names);
      }
    }
    const launches = [spec, spec.reference, ...allSteps(spec.steps)];
    const parameters = launches.flatMap((launch) => Object.keys(launch?.args ?? {}));
    for (const name of [...OWN_NAMES, ...parameters, ...namesSetBy(spec.steps), ...namesSetBy(spec.reference?.steps)])
      if (!(name in settings)) this.used.delete(name);
  }

  /** Whether a setting that is text may stand for a number. */
  mayBeNumber(name: string): boolean {
    return this.writtenAsC.has(name) && !this.spelt.has(name);
  }

  /** The source is read only if a name needs it. Its macros hide the settings named in `hidden`, and no others. */
  scopeOf(settings: Scope, hidden: string[], readSource: () => SourceNumbers): Scope {
    const scope = new Map(settings);
    const settled = new Set<string>();
    let fromSource: SourceNumbers | undefined;
    const settle = (name: string, depth: number): void => {
      if (settled.has(name) || depth > MAX_CHAIN) return;
      settled.add(name);
      const given = scope.get(name);
      const isText = typeof given === 'string' && !this.spelt.has(name);
      if (given !== undefined && !isText && !hidden.includes(name)) return;
      const formula = isText ? formulaOf(given) : null;
      formula?.names.forEach((used) => settle(used, depth + 1));
      const computed = formula && unlessThrown<Value | null>(() => formula.value(scope), null, Mistake);
      // A define is C, in which 5 / 2 is 2.
      const isMacro = !isText || this.defines.includes(name);
      const value = (isMacro ? (fromSource ??= readSource())(name) : undefined) ?? computed;
      if (typeof value === 'number' || typeof value === 'bigint') scope.set(name, value);
    };
    for (const name of this.used) settle(name, 0);
    return scope;
  }

  private collect(given: unknown, isText: boolean, hasNames = false): void {
    if (typeof given === 'object' && given !== null) {
      for (const [key, inner] of Object.entries(given))
        this.collect(inner, isText || (!hasNames && TEXT_KEYS.test(key)), !hasNames && MAPS_OF_NAMES.test(key));
    }
    if (typeof given !== 'string') return;
    const formulas = isText ? Array.from(given.matchAll(/\$\{([^}]*)\}/g), (found) => found[1]) : [given];
    for (const name of formulas.flatMap((text) => formulaOf(text)?.names ?? [])) {
      this.used.add(name);
      if (isText || /["']|\b(str|len)\(/.test(given)) this.spelt.add(name);
    }
    if (isText) this.spelt.add(given);
  }
}
