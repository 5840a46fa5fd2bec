<script lang="ts">
  import { setDiagnostics } from '@codemirror/lint';
  import { openSearchPanel } from '@codemirror/search';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import type { EditorFile } from '../../../state/editor/editor-file.svelte.ts';
  import { diagnosticOf, type Mark } from './problems.ts';
  import { changesBetween, createState } from './state.ts';
  import { setTints, type LineLook } from './tints.ts';

  interface Props {
    file: EditorFile;
    marks: Mark[];
    looks: LineLook[];
    /** Hears where the user moves the caret. Both count from 1. */
    oncaret: (line: number, column: number) => void;
  }
  let { file, marks, looks, oncaret }: Props = $props();

  let view = $state.raw<EditorView>();

  export function find(): void {
    if (view) openSearchPanel(view);
  }

  /** Unless it `takesFocus`, the caret stays where it is. */
  export function reveal(mark: Mark, takesFocus: boolean): void {
    if (!view) return;
    const anchor = diagnosticOf(view.state, mark).from;
    if (!takesFocus) return view.dispatch({ effects: EditorView.scrollIntoView(anchor, { yMargin: 100 }) });
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.focus();
  }

  function mount(parent: HTMLElement): () => void {
    const shown = file;
    const created = new EditorView({
      parent,
      state: shown.parked?.state ?? untrack(() => createState(shown.path, shown.text)),
      scrollTo: shown.parked?.scroll,
      dispatchTransactions(transactions, own) {
        own.update(transactions);
        if (transactions.some(({ docChanged }) => docChanged)) shown.edit(own.state.doc.toString());
        if (!transactions.some((each) => each.isUserEvent('select'))) return;
        const { head } = own.state.selection.main;
        const { number, from } = own.state.doc.lineAt(head);
        oncaret(number, head - from + 1);
      },
    });
    view = created;
    return () => {
      shown.parked = { state: created.state, scroll: created.scrollSnapshot() };
      created.destroy();
    };
  }

  // The argument form and other programs change the text too.
  $effect(() => {
    const [before, after] = [view?.state.doc.toString(), file.text];
    if (before !== undefined && before !== after)
      untrack(() => view?.dispatch({ changes: changesBetween(before, after) }));
  });

  $effect(() => {
    if (!view) return;
    const { state } = view;
    view.dispatch(
      setDiagnostics(
        state,
        marks.map((mark) => diagnosticOf(state, mark)),
      ),
    );
  });

  $effect(() => view?.dispatch({ effects: setTints.of(looks) }));
</script>

<div class="code-editor" {@attach mount}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
