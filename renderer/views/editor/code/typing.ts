import type { Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

/**
 * CodeMirror lets the browser type into the page, and then reads the page back. Over a selection of several lines the
 * browser also merges the notes between them and adds styles that the page forbids, so that is typed here instead.
 */
export const typingOverLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, isComposing }, view) {
    const { state } = view;
    const { from, to } = state.selection.main;
    if (inputType !== 'insertText' || isComposing || !data || to <= state.doc.lineAt(from).to) return false;
    const insert = (): Transaction =>
      state.update(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    // One of these puts brackets around the selection.
    const isHandled = state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, data, insert));
    if (!isHandled) view.dispatch(insert());
    return true;
  },
});
