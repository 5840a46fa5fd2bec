import type { ArgumentKind, ArgumentSpec } from '../../../../app/model/experiments/experiment.ts';
import { capitalised } from '../../../../app/model/wording.ts';
import type { Form } from '../../../state/editor/form.svelte.ts';
import { isFields, shapeOf, shapeText, specOf, textOf, type Fields } from '../../../state/editor/spec-text.ts';

/** One box of the argument form. */
export interface Input {
  label: string;
  text: string;
  placeholder?: string;
  hint?: string;
  /** Where its value stands in the argument. */
  keys: string[];
  /** Null takes the key out. */
  read(typed: string): ArgumentSpec | null;
}

const FILL = {
  placeholder: 'default',
  hint: 'random, zeros, index, a number, an expression in i, { uniform: [-1, 1] } or { normal: [0, 1], seed: 2 }',
};

function keyInput(fields: Fields, key: string): Input {
  function read(typed: string): ArgumentSpec | null {
    if (!typed.trim()) return null;
    if (key !== 'shape') return specOf(typed);
    const extents = shapeOf(typed);
    // A shape that was written without brackets stays so while it can.
    return extents.length === 1 && typeof fields.shape === 'string' ? extents[0] : extents;
  }
  return {
    ...(key === 'fill' && FILL),
    label: key === 'local' ? 'Bytes' : capitalised(key),
    text: key === 'shape' ? shapeText(fields[key]) : textOf(fields[key]),
    keys: [key],
    read,
  };
}

/** A member is usually `{ TYPE: VALUE }`, and its box then holds the value alone. */
function memberInput(members: Fields, name: string): Input {
  const member = members[name];
  const entries = isFields(member) ? Object.entries(member) : [];
  const [type, value] = entries.length === 1 ? entries[0] : [undefined, member];
  return {
    label: name,
    text: textOf(value),
    hint: type,
    keys: type ? ['struct', name, type] : ['struct', name],
    read: specOf,
  };
}

export function inputsOf(kind: ArgumentKind, spec: ArgumentSpec | null): Input[] {
  const fields = isFields(spec) ? spec : {};
  const { struct = null } = fields as Partial<Fields>;
  if (isFields(struct)) return Object.keys(struct).map((name) => memberInput(struct, name));
  if (kind === 'local') return [keyInput(fields, 'local')];
  if (kind !== 'buffer' && kind !== 'image') return [{ label: 'Value', text: textOf(spec), keys: [], read: specOf }];
  const usual = 'file' in fields ? ['file'] : kind === 'image' ? ['shape', 'fill', 'type'] : ['shape', 'fill'];
  const keys = new Set([...usual, ...Object.keys(fields).filter((key) => key !== 'image')]);
  return [...keys].map((key) => keyInput(fields, key));
}

/** A buffer that the kernel may write is no result where the file says that it is scratch, an input or NULL. */
export function isResult(form: Form, name: string): boolean {
  const isNull = form.valueAt(['args', name]) === 'null';
  return !isNull && !['scratch', 'in'].includes(textOf(form.valueAt(['args', name, 'use'])));
}
