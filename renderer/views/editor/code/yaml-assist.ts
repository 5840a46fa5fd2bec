import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { hoverTooltip, type EditorView, type Tooltip } from '@codemirror/view';
import { isExperimentPath } from '../../../../app/model/experiments/experiment.ts';
import type { Vocabulary } from '../../../../app/model/experiments/vocabulary.ts';
import { call } from '../../../state/bridge.ts';
import { editor } from '../../../state/editor/editor.svelte.ts';
import { helpAt, suggestionsAt } from './yaml-help.ts';

/** A longer file takes too long to parse at each key. */
const LONGEST_HELPED = 100_000;

let known: { sources: string[]; vocabulary: Promise<Vocabulary> } | undefined;

function vocabulary(): Promise<Vocabulary> {
  const sources = editor.project?.files.filter(({ path }) => !isExperimentPath(path)).map(({ text }) => text) ?? [];
  if (known?.sources.length !== sources.length || known.sources.some((text, at) => text !== sources[at]))
    known = { sources, vocabulary: call('vocabulary', sources) };
  return known.vocabulary;
}

async function complete(context: CompletionContext, isJson: boolean): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (state.doc.length > LONGEST_HELPED || (!explicit && !context.matchBefore(/\w/))) return null;
  const found = suggestionsAt(await vocabulary(), state.doc.toString(), pos);
  if (!found) return null;
  const { from, isKey, isOpen } = found;
  const [typed, after] = [state.sliceDoc(from, pos), state.sliceDoc(pos, state.doc.lineAt(pos).to)];
  // A list that opens unasked must not take the Enter that ends a finished word.
  const options = found.options.filter(({ label }) => explicit || label.startsWith(typed));
  if (!explicit && (isOpen || /^\w/.test(after) || options.some(({ label }) => label === typed))) return null;
  const isQuoted = /["']/.test(state.sliceDoc(Math.max(0, from - 1), from));
  const spelt = (label: string): string => {
    if (isQuoted) return label;
    const word = isJson && !/^(true|false)$/.test(label) ? `"${label}"` : label;
    return isKey && !/^[\w-]*\s*:/.test(after) ? `${word}: ` : word;
  };
  return { from, options: options.map((option) => ({ ...option, apply: spelt(option.label) })) };
}

async function hover({ state }: EditorView, pos: number): Promise<Tooltip | null> {
  const help = state.doc.length > LONGEST_HELPED ? null : helpAt(await vocabulary(), state.doc.toString(), pos);
  if (!help) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'key-help' });
  dom.append(Object.assign(document.createElement('code'), { textContent: help.title }), help.text);
  return { pos: help.from, end: help.to, above: true, create: () => ({ dom }) };
}

/** Completion and hover help for an experiment file. */
export function experimentAssistance(path: string): Extension {
  const isJson = /\.json$/i.test(path);
  return [
    autocompletion({ override: [(context) => complete(context, isJson)], icons: false }),
    hoverTooltip(hover, { hideOnChange: true }),
  ];
}
