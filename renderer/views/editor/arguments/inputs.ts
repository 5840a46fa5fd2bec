import type { ArgumentKind, ArgumentSpec } from '../../../../app/model/experiment.ts';
import { capitalised } from '../../../../app/analysis/wording.ts';
import { isFields, shapeOf, shapeText, specOf, textOf, type Fields } from './spec-text.ts';

/** One box of the argument form. */
export interface Input {
  label: string;
  text: string;
  placeholder?: string;
  hint?: string;
  /** The whole argument, with this box's text replaced. */
  change(typed: string): ArgumentSpec;
}

const FILL = { placeholder: 'default', hint: 'random, zeros, index, a number, or an expression in i' };

/** An empty box takes its key out. */
function keyInput(fields: Fields, key: string): Input {
  return {
    ...(key === 'fill' && FILL),
    label: key === 'local' ? 'Bytes' : capitalised(key),
    text: key === 'shape' ? shapeText(fields[key]) : textOf(fields[key]),
    change: (typed) =>
      typed.trim()
        ? { ...fields, [key]: key === 'shape' ? shapeOf(typed) : specOf(typed) }
        : Object.fromEntries(Object.entries(fields).filter(([other]) => other !== key)),
  };
}

/** A member is usually `{ TYPE: VALUE }`, and its box then holds the value alone. */
function memberInput(fields: Fields, members: Fields, name: string): Input {
  const member = members[name];
  const entries = isFields(member) ? Object.entries(member) : [];
  const [type, value] = entries.length === 1 ? entries[0] : [undefined, member];
  return {
    label: name,
    text: textOf(value),
    hint: type,
    change: (typed) => ({
      ...fields,
      struct: { ...members, [name]: type ? { [type]: specOf(typed) } : specOf(typed) },
    }),
  };
}

export function inputsOf(kind: ArgumentKind, spec: ArgumentSpec | null): Input[] {
  const fields = isFields(spec) ? spec : {};
  const { struct = null } = fields as Partial<Fields>;
  if (isFields(struct)) return Object.keys(struct).map((name) => memberInput(fields, struct, name));
  if (kind === 'local') return [keyInput(fields, 'local')];
  if (kind !== 'buffer' && kind !== 'image') return [{ label: 'Value', text: textOf(spec), change: specOf }];
  const usual = 'file' in fields ? ['file'] : kind === 'image' ? ['shape', 'fill', 'type'] : ['shape', 'fill'];
  const keys = new Set([...usual, ...Object.keys(fields).filter((key) => key !== 'image')]);
  return [...keys].map((key) => keyInput(fields, key));
}
