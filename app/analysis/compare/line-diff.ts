// Unified diffs whose line numbers are those of the files that people edit.
import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { numberedLines, type NumberedLine } from '../../model/line-map.ts';
import { sum } from '../../model/lists.ts';

const MAX_EDITED_LINES = 500;
const UNNAMED = 'generated';

/** A file's lines, or those of them that reached the compiler. */
export interface Listing {
  name: string;
  lines: NumberedLine[];
}

const withoutLastNewline = (text: string): string => text.replace(/\n$/, '');

export function listingOf(name: string, whole: string): Listing {
  const texts = whole === '' ? [] : withoutLastNewline(whole).split('\n');
  return { name, lines: texts.map((text, at) => ({ text, line: at + 1 })) };
}

/** Takes a compiled source apart into the files that it was made of. */
export function listingsIn(source: string): Listing[] {
  const lines = numberedLines(withoutLastNewline(source)).filter((line) => line !== null);
  return [...Map.groupBy(lines, ({ file }) => file ?? UNNAMED)].map(([name, own]) => ({ name, lines: own }));
}

/** A hunk is cut wherever the numbers jump, as they do at an #include or in a template's loop. */
function renumbered({ oldStart, newStart, lines }: StructuredPatchHunk, sides: NumberedLine[][]): string[] {
  const next = [oldStart - 1, newStart - 1];
  const pieces: { lines: string[]; ranges: { start: number; count: number }[] }[] = [];
  for (const text of lines) {
    const present = { '-': [0], '+': [1] }[text[0]] ?? [0, 1];
    const ranges = pieces.at(-1)?.ranges;
    const jumps = (side: number): boolean =>
      !ranges || (ranges[side].count > 0 && sides[side][next[side]].line !== ranges[side].start + ranges[side].count);
    // By the format's rule, an empty range names the line before it.
    if (present.some(jumps))
      pieces.push({
        lines: [],
        ranges: sides.map((own, side) => ({ start: own[next[side] - 1]?.line ?? 0, count: 0 })),
      });
    const piece = pieces[pieces.length - 1];
    piece.lines.push(text);
    for (const side of present) {
      const { line } = sides[side][next[side]++];
      if (piece.ranges[side].count++ === 0) piece.ranges[side].start = line;
    }
  }
  return pieces
    .filter((piece) => piece.lines.some((text) => !text.startsWith(' ')))
    .flatMap(({ ranges: [old, now], lines: own }) => [
      `@@ -${old.start},${old.count} +${now.start},${now.count} @@`,
      ...own,
    ]);
}

/** A line that only moved is not counted, which keeps this linear. */
function leastChangedLines(sides: NumberedLine[][]): number {
  const surplus = new Map<string, number>();
  sides.forEach((lines, side) => {
    for (const { text } of lines) surplus.set(text, (surplus.get(text) ?? 0) + (side === 0 ? 1 : -1));
  });
  return Math.max(MAX_EDITED_LINES + 1, sum([...surplus.values()], Math.abs));
}

/**
 * The diff, which is empty where nothing changed. For a change that is too large to show, the least number of lines
 * that were added or removed. A file may be absent from one side.
 */
export function diffOf(before: Listing | undefined, after: Listing | undefined): string | number {
  const sides = [before?.lines ?? [], after?.lines ?? []];
  const [old, now] = sides.map((lines) => lines.map(({ text }) => `${text}\n`).join(''));
  if (old === now) return '';
  const patch = structuredPatch('', '', old, now, '', '', { context: 3, maxEditLength: MAX_EDITED_LINES });
  if (!patch) return leastChangedLines(sides);
  const header = [
    `--- ${before ? `baseline/${before.name}` : '/dev/null'}`,
    `+++ ${after ? `candidate/${after.name}` : '/dev/null'}`,
  ];
  return [...header, ...patch.hunks.flatMap((hunk) => renumbered(hunk, sides)), ''].join('\n');
}
