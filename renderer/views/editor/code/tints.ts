import { StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';

/** How a line looks, for what it costs. */
export interface LineLook {
  /** Counts from 1. */
  line: number;
  /** Class names, such as `tint-3`. */
  look: string;
  /** Stands at the line's end. */
  share?: string;
}

export const setTints = StateEffect.define<LineLook[]>();

function decorationsOf({ doc }: EditorState, looks: LineLook[]): DecorationSet {
  const ranges = looks
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .map(({ line, look, share }) =>
      Decoration.line({ class: look, attributes: share ? { 'data-share': share } : {} }).range(doc.line(line).from),
    );
  return Decoration.set(ranges, true);
}

export const lineTints: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(tints, { state, changes, effects }) {
    const given = effects.findLast((effect) => effect.is(setTints));
    return given ? decorationsOf(state, given.value) : tints.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
