import { product } from '../../arrays/elements.ts';
import {
  compile,
  evaluate,
  ExpressionError,
  freeNames,
  isTrue,
  parse,
  Variable,
  type Value,
} from '../../expression/index.ts';
import { unknownName } from '../../model/errors.ts';
import type { AxisValue, AxisValues } from '../../model/workloads/workload.ts';
import type { Condition } from '../cluster.ts';
import { inAnyOrder } from '../problems.ts';
import { Space } from '../space.ts';
import type { Notes } from './notes.ts';
import { T1Error, type Path, type T1 } from './schema.ts';

const PARAMETERS = ['ConfigurationSpace', 'TuningParameters'];

function placed<T>(path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof ExpressionError ? new T1Error(path, error.message) : error;
  }
}

/** T1's expressions are Python's, like Weir's own, so they only need checking. */
export function checkedExpression(text: string, known: string[], path: Path): string {
  const stranger = placed(path, () => freeNames(parse(text))).find((name) => !known.includes(name));
  if (stranger) throw new T1Error(path, unknownName('name', stranger, known).message);
  return text;
}

function axisValueOf(value: Value, path: Path): AxisValue {
  if (typeof value === 'object') throw new T1Error(path, 'A value cannot be a list itself.');
  return typeof value === 'boolean' ? Number(value) : typeof value === 'bigint' ? String(value) : value;
}

/** Each parameter's values, its default first: that is the variant that a search starts from. */
export function parametersOf({ ConfigurationSpace }: T1, notes: Notes): AxisValues {
  const parameters = new Map<string, AxisValue[]>();
  ConfigurationSpace.TuningParameters.forEach(({ Name, Values, Default }, at) => {
    const path = [...PARAMETERS, at, 'Values'];
    if (parameters.has(Name)) throw new T1Error([...PARAMETERS, at, 'Name'], `${Name} is listed twice.`);
    const list = typeof Values === 'string' ? placed(path, () => evaluate(Values.trim())) : Values;
    if (!Array.isArray(list) || list.length === 0)
      throw new T1Error(path, `Give ${Name} a list of one value or more, such as "[1, 2, 4]".`);
    const values = [...new Set(list.map((value) => axisValueOf(value, path)))];
    const usual = values.filter((value) => String(value) === String(typeof Default === 'boolean' ? +Default : Default));
    if (Default != null && usual.length === 0)
      notes.add(`The Default of ${Name} is none of its Values, and is left out.`);
    parameters.set(Name, [...new Set([...usual, ...values])]);
  });
  return Object.fromEntries(parameters);
}

/** A float keeps its point, since in C `1 / 2` is not `1 / 2.0`. */
export function definesOf({ ConfigurationSpace }: T1, parameters: AxisValues): Record<string, AxisValue | AxisValue[]> {
  const entries = ConfigurationSpace.TuningParameters.map(({ Name, Type }): [string, AxisValue | AxisValue[]] => {
    const isFloat = /^(float|double)$/i.test(Type ?? '');
    const values = parameters[Name].map((value) => (isFloat && Number.isInteger(value) ? `${value}.0` : value));
    return [Name, values.length > 1 ? values : values[0]];
  });
  return Object.fromEntries(entries);
}

/** In T1 every parameter is searched, even one that sizes or fills data, which Weir would take for another problem. */
export function rolesOf(parameters: AxisValues, data: unknown): Record<string, 'variant'> {
  const words = new Set(JSON.stringify(data).match(/\w+/g));
  const named = Object.keys(parameters).filter((name) => words.has(name) && parameters[name].length > 1);
  return Object.fromEntries(named.map((name) => [name, 'variant']));
}

export function conditionsOf({ ConfigurationSpace }: T1, names: string[]): string[] {
  return (ConfigurationSpace.Conditions ?? []).map(({ Expression }, at) =>
    checkedExpression(Expression, names, ['ConfigurationSpace', 'Conditions', at, 'Expression']),
  );
}

/** The allowed configurations or, where those are too many to count, all of them. */
export function countOf(parameters: AxisValues, where: string[]): number {
  const conditions = where.map((text, at): Condition => {
    const node = parse(text);
    const scope = new Map(freeNames(node).map((name) => [name, new Variable()]));
    const path = ['ConfigurationSpace', 'Conditions', at, 'Expression'];
    const test = placed(path, () => compile(node, scope));
    return {
      axes: [...scope.keys()],
      holds(params) {
        for (const [name, variable] of scope) variable.value = params[name];
        return isTrue(placed(path, test));
      },
    };
  });
  const axes = Object.entries(parameters).map(([id, values]) => ({ id, values }));
  return new Space(axes, inAnyOrder(conditions)).size ?? product(axes.map(({ values }) => values.length));
}
