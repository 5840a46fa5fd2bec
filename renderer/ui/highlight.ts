import { refractor } from 'refractor/core';
import opencl from 'refractor/opencl';
import type { Language } from '../../app/present/section.ts';

refractor.register(opencl);

export interface Token {
  text: string;
  /** Class names, such as `keyword`. */
  kind: string;
}

type SyntaxNode = ReturnType<typeof refractor.highlight>['children'][number];

/** Beyond this, colouring a generated kernel would hold up the window. */
const LONGEST_HIGHLIGHTED = 200_000;

const DIFF_KINDS: Record<string, string> = { '+': 'inserted', '-': 'deleted', '@': 'code-comment' };

function flatten(node: SyntaxNode, kind: string): Token[] {
  if (node.type === 'text') return [{ text: node.value, kind }];
  if (node.type !== 'element') return [];
  return node.children.flatMap((child) => flatten(child, (node.properties.className as string[]).join(' ')));
}

/** The text as lines of tokens, so that it is drawn as text and never as markup. */
export function highlight(text: string, language: Language): Token[][] {
  if (language === 'options') {
    return text
      .split('\n')
      .map((line) => line.split(/(?<= )(?=-)/).map((option) => ({ text: option, kind: 'option' })));
  }
  if (language !== 'opencl' || text.length > LONGEST_HIGHLIGHTED) {
    return text.split('\n').map((line) => [{ text: line, kind: (language === 'diff' && DIFF_KINDS[line[0]]) || '' }]);
  }
  const lines: Token[][] = [[]];
  for (const token of refractor.highlight(text, 'opencl').children.flatMap((node) => flatten(node, ''))) {
    token.text.split('\n').forEach((piece, position) => {
      if (position > 0) lines.push([]);
      lines[lines.length - 1].push({ text: piece, kind: token.kind });
    });
  }
  return lines;
}
