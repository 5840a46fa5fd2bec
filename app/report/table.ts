import type { Cell } from '../model/table.ts';

export function cellText({ text, aside }: Cell): string {
  return aside ? `${text} ${aside}` : text;
}

const DIFF_TONES: Record<string, Cell['tone']> = { '+': 'good', '-': 'bad', '@': 'muted' };

export function diffTone(line: string): Cell['tone'] {
  return DIFF_TONES[line.charAt(0)];
}
