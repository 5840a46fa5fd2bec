import { itemsOf, type Scope, type Value } from '../../../expression/index.ts';
import type { StepSpec } from '../../file/format.ts';
import type { SpecReader } from '../../file/reader.ts';
import type { Path } from '../../file/schema-issues.ts';

/** In a list, a word that names nothing stays text, so that a loop can go over kernels. */
export function loopValues(spec: StepSpec, name: string, parent: Path, reader: SpecReader, scope: Scope): Value[] {
  const [given, path] = [spec.for?.[name] ?? [], [...parent, 'for', name]];
  if (Array.isArray(given)) {
    return given.map((item, at) => {
      const formula = reader.formula(item, [...path, at]);
      return formula.names[0] === item && !scope.has(item) ? item : formula.value(scope);
    });
  }
  const formula = reader.formula(given, path);
  const values = formula.value(scope);
  if (typeof values !== 'object') throw formula.refuse(values, `a list, such as range(${formula.text}).`, scope);
  return itemsOf(values);
}
