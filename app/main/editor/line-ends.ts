import { diffArrays } from 'diff';

export const LINE_END = /\r\n|\r|\n/g;
const MAX_DIFF_MS = 500;

/** For each of `lines`, the end that it had in `body`. Edited lines take those of the lines that they replace. */
function ownEnds(body: string, lines: string[]): (string | undefined)[] {
  const [before, ends] = [body.split(LINE_END), body.match(LINE_END) ?? []];
  const changes = diffArrays(before, lines, { timeout: MAX_DIFF_MS });
  if (!changes) return ends;
  let replaced: (string | undefined)[] = [];
  return changes.flatMap(({ added, removed, count }) => {
    const own = added ? replaced : Array.from({ length: count }, () => ends.shift());
    replaced = removed ? own : [];
    // Matched from the last line backwards: when lines are joined or split, the last one keeps its line end.
    return removed ? [] : Array.from({ length: count }, (_, at) => own.at(at - count));
  });
}

/** `text` with the line ends of `body`. New lines take the commonest. */
export function withLineEndsOf(body: string, text: string): string {
  const kinds = [...Map.groupBy(body.match(LINE_END) ?? [], (end) => end)].sort(([, a], [, b]) => b.length - a.length);
  const usual = kinds.at(0)?.[0] ?? '\n';
  const lines = text.split('\n');
  if (kinds.length < 2) return lines.join(usual);
  const ends = ownEnds(body, lines);
  let end = '';
  return lines
    .map((line, at) => {
      if (at === lines.length - 1) return line;
      const own = ends.at(at) ?? usual;
      // A CR and then an empty line's LF would be read as one line end.
      end = end === '\r' && line === '' && own === '\n' ? '\r\n' : own;
      return line + end;
    })
    .join('');
}
