<script lang="ts">
  import { setDiagnostics } from '@codemirror/lint';
  import { openSearchPanel } from '@codemirror/search';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import type { EditorFile } from '../../../state/editor/editor-file.svelte.ts';
  import { diagnosticOf, type Mark } from './problems.ts';
  import { changesBetween, createState } from './state.ts';

  let { file, marks }: { file: EditorFile; marks: Mark[] } = $props();

  let view = $state.raw<EditorView>();

  export function find(): void {
    if (view) openSearchPanel(view);
  }

  export function reveal(mark: Mark): void {
    if (!view) return;
    const anchor = diagnosticOf(view.state, mark).from;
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
</script>

<div class="code-editor" {@attach mount}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
  }
</style>
