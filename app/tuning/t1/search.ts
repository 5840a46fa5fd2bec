import { formatCount } from '../../model/format.ts';
import { MAX_CASES } from '../../model/workloads/axes.ts';
import type { Notes } from './notes.ts';
import { T1Error, type Path, type T1 } from './schema.ts';

type Limit = NonNullable<T1['Budget']>[number] & { path: Path };

/** Kernel Tuner also takes a budget among a search's attributes. */
const LIMITS = new Map<string, Limit['Type']>([
  ['max_fevals', 'ConfigurationCount'],
  ['time_limit', 'TuningDuration'],
]);

function limitsOf({ Budget, Search }: T1, notes: Notes): Limit[] {
  const limits = (Budget ?? []).map((each, at): Limit => ({ ...each, path: ['Budget', at, 'BudgetValue'] }));
  Search?.Attributes?.forEach(({ Name, Value }, at) => {
    const Type = LIMITS.get(Name);
    const BudgetValue = typeof Value === 'object' ? NaN : Number(Value);
    if (Type && BudgetValue > 0 && !limits.some((limit) => limit.Type === Type))
      limits.push({ Type, BudgetValue, path: ['Search', 'Attributes', at, 'Value'] });
    else notes.add(`The search's attribute ${Name} is left out.`);
  });
  return limits;
}

/** The options of `weir tune` that stand for the file's search and budget. `size` counts the configurations. */
export function tuneFlags(t1: T1, size: () => number, notes: Notes): string[] {
  const [given, limits] = [t1.Search?.Name, limitsOf(t1, notes)];
  const isExhaustive = given ? /^(deterministic|brute_?force)$/i.test(given) : !limits.length && size() <= MAX_CASES;
  const search = isExhaustive ? 'exhaustive' : /^random(_?sample)?$/i.test(given ?? '') ? 'random' : 'adaptive';
  if (given && search === 'adaptive') notes.add(`Weir's adaptive search stands in for ${given}.`);
  const least = { '--cases': Infinity, '--time': Infinity };
  for (const { Type, BudgetValue: value, path } of limits) {
    if (!(value > 0)) throw new T1Error(path, 'A budget is a number above 0.');
    const cases = Math.ceil(Type === 'ConfigurationFraction' ? value * size() : value);
    if (Type === 'TuningDuration') least['--time'] = Math.min(least['--time'], value);
    else least['--cases'] = Math.min(least['--cases'], cases);
  }
  if (least['--cases'] > MAX_CASES && least['--cases'] < Infinity) {
    notes.add(`The Budget is cut to ${formatCount(MAX_CASES)} configurations, the most that a tuning tries.`);
    least['--cases'] = MAX_CASES;
  }
  const budget = Object.entries(least).flatMap(([flag, limit]) => (limit < Infinity ? [flag, String(limit)] : []));
  return ['--search', search, ...budget];
}
