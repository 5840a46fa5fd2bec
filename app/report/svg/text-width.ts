/**
 * Widths in ems of DejaVu Sans, rounded up. No font is at hand to measure with, and the reader's is unknown, but this
 * is the widest that systems use, so labels that fit in it fit in theirs.
 */
const WIDTHS: [RegExp, number][] = [
  [/['ijlIJ,. ·]/, 0.32],
  [/[/:;\\|f\-t()[\]!r]/, 0.41],
  [/[a-ln-vx-z\d"*_`?${}µLFPTYES]/, 0.64],
  [/[A-LN-VXZ&]/, 0.79],
];
const WIDEST = 1;
const BOLD = 1.14;

export function textWidth(text: string, size: number, isBold: boolean): number {
  const ems = [...text].reduce((sum, letter) => sum + (WIDTHS.find(([set]) => set.test(letter))?.[1] ?? WIDEST), 0);
  return ems * size * (isBold ? BOLD : 1);
}
