// What becomes of an entry when a flag gives only a part of it.
import { VECTOR_TYPES } from '../../arrays/elements.ts';
import { isMap } from './maps.ts';

type Spec = Record<string, unknown>;

/** An argument with one of these is whole. */
const WHOLE = ['shape', 'file', 'local', 'struct', 'sampler'];

/** Of a field that is written as `{ float: 1.5 }`. */
function typeOf(field: unknown): string | undefined {
  const keys = isMap(field) ? Object.keys(field) : [];
  return keys.length === 1 && (VECTOR_TYPES.has(keys[0]) || /\W/.test(keys[0].replaceAll('.', '')))
    ? keys[0]
    : undefined;
}

/** An inner struct's fields, under names such as `box.side`. */
function leavesOf(name: string, field: unknown): [string, unknown][] {
  if (!isMap(field) || typeOf(field)) return [[name, field]];
  return Object.entries(isMap(field.struct) ? field.struct : field).flatMap(([inner, value]) =>
    leavesOf(`${name}.${inner}`, value),
  );
}

/** A typed field keeps its type and its place, which an opaque struct needs. Others go last, and so win in a union. */
function mergedFields(old: Spec, given: Spec): Spec {
  // Typed fields under other names are a whole struct, in order.
  if (Object.entries(given).every(([name, field]) => typeOf(field) && !(name.split('.')[0] in old))) return given;
  const changes = Object.entries(given)
    .flatMap(([name, field]) => leavesOf(name, field))
    .map(([name, field]): [string, unknown] => {
      const type = typeOf(old[name]);
      return [name, type && !isMap(field) ? { [type]: field } : field];
    });
  const kept = Object.entries(old).filter(
    ([name, field]) => typeOf(field) ?? !changes.some(([other]) => other === name),
  );
  return Object.fromEntries([...kept, ...changes]);
}

export function mergedArgument(old: unknown, given: Spec): Spec {
  if (!isMap(old)) return given;
  const { struct, ...others } = given;
  if (isMap(struct) && isMap(old.struct)) return { ...given, struct: mergedFields(old.struct, struct) };
  // The fields of a buffer's structs are a part of its fill.
  if (isMap(struct) && 'shape' in old && Object.keys(others).length === 0) {
    const fill = isMap(old.fill) && isMap(old.fill.struct) ? old.fill.struct : {};
    return { ...old, fill: { struct: { ...fill, ...struct } } };
  }
  return WHOLE.some((key) => key in given) ? given : { ...old, ...given };
}

/** A tolerance alone keeps what is expected. */
export function mergedExpectation(old: unknown, given: unknown): unknown {
  if (old == null || !isMap(given) || 'value' in given || 'file' in given) return given;
  return { ...(isMap(old) ? old : { value: old }), ...given };
}
