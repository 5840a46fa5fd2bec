// An experiment as YAML that reads as if a person had written it.
import { Document, isCollection, isMap, isNode, isScalar, visit } from 'yaml';
import type { ArgumentSpec } from '../../model/experiments/experiment.ts';

export interface Draft {
  /** The comment at the top. */
  heading: string[];
  spec: {
    args: Record<string, ArgumentSpec | null>;
    expect: Record<string, ArgumentSpec>;
    [key: string]: unknown;
  };
  /** Each stands above the key at its path. */
  comments: [path: string[], text: string][];
}

const MOST_IN_A_LINE = 115;

const asComment = (lines: string[]): string =>
  lines
    .flatMap((line) => line.split(/[\r\n\u0085\u2028\u2029]+/))
    .map((line) => ` ${line.replace(/\p{Cc}/gu, ' ')}`)
    .join('\n');

export function yamlOf({ heading, spec, comments }: Draft): string {
  const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  const document = new Document(Object.fromEntries(Object.entries(spec).filter(([, value]) => !isEmpty(value))), {
    aliasDuplicateObjects: false,
  });
  visit(document, (_, node, parents) => {
    // The document, its map and a pair lead to each section.
    if (!isCollection(node)) return;
    const isShort = parents.length > 3 && JSON.stringify(node).length < MOST_IN_A_LINE;
    node.flow = isShort || (!isMap(node) && node.items.every(isScalar));
  });
  for (const [path, text] of comments) {
    const parent = document.getIn(path.slice(0, -1));
    const key = isMap(parent)
      ? parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key
      : null;
    if (isNode(key)) key.commentBefore = [key.commentBefore, asComment([text])].filter(Boolean).join('\n');
  }
  document.commentBefore = asComment(heading);
  return document.toString({ lineWidth: 120, flowCollectionPadding: false });
}
