import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completeAnyWord,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { lintGutter, nextDiagnostic, previousDiagnostic } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type ChangeSpec } from '@codemirror/state';
import {
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { diffLines } from 'diff';
import { MAX_EDITED_BYTES } from '../../../../app/model/experiments/editor.ts';
import { isExperimentPath } from '../../../../app/model/experiments/experiment.ts';
import { formatBytes, fileNameOf } from '../../../../app/model/format.ts';
import { toasts } from '../../../state/toasts.svelte.ts';
import './editor.css';
import { languageOf } from './languages.ts';
import { problemNotes } from './problems.ts';
import { lineTints } from './tints.ts';
import { typingOverLines } from './typing.ts';
import { experimentAssistance } from './yaml-assist.ts';

/** Shortcuts that the application's menu uses, for Run and Back. */
const MENU_KEYS = ['Mod-Enter', 'Alt-ArrowLeft'];
const MAX_DIFF_MS = 200;

/** The content security policy admits CodeMirror's style sheet by this nonce. */
const styleNonce = (): string => document.querySelector<HTMLMetaElement>('meta[name="style-nonce"]')?.content ?? '';

const indentOf = (text: string): string => /^(\t| {2,4})(?=[^\s*])/m.exec(text)?.[1] ?? '  ';

/** A longer text could be neither saved nor kept as a draft. */
const sizeLimit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length <= MAX_EDITED_BYTES) return true;
  toasts.show({ text: `Nothing was added: a file has at most ${formatBytes(MAX_EDITED_BYTES)}.`, isError: true });
  return false;
});

export function createState(path: string, text: string): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      EditorView.cspNonce.of(styleNonce()),
      EditorView.contentAttributes.of({ 'aria-label': `Text of ${fileNameOf(path)}`, tabindex: '0' }),
      EditorState.allowMultipleSelections.of(true),
      EditorState.languageData.of(() => [{ autocomplete: completeAnyWord }]),
      languageOf(path),
      indentUnit.of(indentOf(text)),
      EditorView.lineWrapping,
      lintGutter(),
      lineNumbers(),
      problemNotes,
      lineTints,
      typingOverLines,
      sizeLimit,
      history(),
      // A blinking caret would repaint during a run.
      drawSelection({ cursorBlinkRate: 0 }),
      dropCursor(),
      highlightSpecialChars(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      isExperimentPath(path) ? experimentAssistance(path) : autocompletion({ activateOnTyping: false, icons: false }),
      search({ top: true }),
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap.filter(({ key = '' }) => !MENU_KEYS.includes(key)),
        ...searchKeymap,
        ...historyKeymap,
        { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
        { key: 'Tab', run: acceptCompletion },
        indentWithTab,
      ]),
    ],
  });
}

/** Only the lines that differ, so that the caret and the scroll stay where they were. */
export function changesBetween(before: string, after: string): ChangeSpec {
  const parts = diffLines(before, after, { timeout: MAX_DIFF_MS });
  if (!parts) return { from: 0, to: before.length, insert: after };
  let position = 0;
  return parts.flatMap(({ added, removed, value }) => {
    const from = position;
    if (added) return { from, insert: value };
    position += value.length;
    return removed ? { from, to: position } : [];
  });
}
