import { numberedLines } from '../../app/model/line-map.ts';
import type { Language } from '../../app/present/section.ts';

const HUNK_HEADER = /^@@ -(\d+),(\d+) \+(\d+),(\d+) @@/;

/** The baseline's number and the candidate's. The counts tell a removed `-- x` from a file's header. */
function diffNumbers(diff: string): string[][] {
  let sides = [
    { next: 0, left: 0 },
    { next: 0, left: 0 },
  ];
  return diff.split('\n').map((line) => {
    const header = HUNK_HEADER.exec(line)?.map(Number);
    if (header) sides = [1, 3].map((at) => ({ next: header[at], left: header[at + 1] }));
    return sides.map((side, at) => {
      if (header || side.left === 0 || line.startsWith('+-'[at])) return '';
      side.left--;
      return String(side.next++);
    });
  });
}

/** The numbers beside each line of a code block. They are those of the file that the line came from, as in a build log. */
export function gutterOf(text: string, language: Language): string[][] | null {
  if (language === 'diff') return diffNumbers(text);
  return language === 'opencl' ? numberedLines(text).map((each) => [String(each?.line ?? '')]) : null;
}
