import { yaml } from '@codemirror/lang-yaml';
import {
  HighlightStyle,
  indentService,
  StreamLanguage,
  syntaxHighlighting,
  type StreamParser,
  type StringStream,
} from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { python } from '@codemirror/legacy-modes/mode/python';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import { isBrookPath, isExperimentPath } from '../../../../app/model/experiments/experiment.ts';
import * as brookWords from './brook-words.ts';
import * as openclWords from './opencl-words.ts';

const setOf = (words: string[]): Record<string, true> => Object.fromEntries(words.map((word) => [word, true]));

function languageLikeC(name: string, { KEYWORDS, TYPES, BUILTINS, CONSTANTS }: typeof brookWords): Extension {
  const parser: StreamParser<unknown> = clike({
    name,
    keywords: setOf(KEYWORDS),
    types: setOf(TYPES),
    builtin: setOf(BUILTINS),
    atoms: setOf(CONSTANTS),
    blockKeywords: setOf(['case', 'do', 'else', 'for', 'if', 'switch', 'while', 'struct', 'enum', 'union']),
    hooks: {
      '#': (stream: StringStream) => {
        if (!stream.match(/^\s*include\s*<[^>]*>/)) stream.match(/^\s*\w*/);
        return 'meta';
      },
      // A template's control lines and `${…}`. Elsewhere `%` is an operator.
      '%': (stream: StringStream) =>
        !stream.string.slice(0, stream.start).trim() && stream.match(/^\s*(for|if|elif|else|end\w+)\b.*/) && 'meta',
      $: (stream: StringStream) => Boolean(stream.match(/^\{[^}]*\}/)) && 'meta',
    },
  });

  return StreamLanguage.define({
    ...parser,
    languageData: {
      ...parser.languageData,
      autocomplete: [...KEYWORDS, ...TYPES, ...BUILTINS, ...CONSTANTS],
    },
  });
}

const [opencl, brook] = [languageLikeC('opencl', openclWords), languageLikeC('brook', brookWords)];

/** The colours are in `styles/patterns.css`, where they follow the theme. */
const colours = HighlightStyle.define([
  { tag: tags.comment, class: 'code-comment' },
  { tag: [tags.keyword, tags.meta], class: 'code-keyword' },
  { tag: [tags.number, tags.string, tags.atom, tags.bool], class: 'code-literal' },
  { tag: [tags.typeName, tags.definition(tags.propertyName)], class: 'code-type' },
  { tag: tags.standard(tags.variableName), class: 'code-builtin' },
]);

/** The YAML grammar indents only within a map that has an entry already. */
const indentAfterKey = indentService.of((context, pos) => {
  const lead = /^( *(?:- +)?)[\w$]+: *(#.*)?$/.exec(context.lineAt(pos, -1).text)?.[1];
  return context.simulatedBreak === pos && lead !== undefined ? lead.length + context.unit : undefined;
});

export function languageOf(path: string): Extension {
  if (/\.py$/i.test(path)) return [StreamLanguage.define(python), syntaxHighlighting(colours)];
  return [
    isExperimentPath(path) ? [yaml(), indentAfterKey] : isBrookPath(path) ? brook : opencl,
    syntaxHighlighting(colours),
  ];
}
