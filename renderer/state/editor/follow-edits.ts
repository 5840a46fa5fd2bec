import { diffArrays } from 'diff';
import type { Place } from '../../../app/model/experiments/experiment.ts';

const MAX_DIFF_MS = 50;

/** Moves diagnostics with their lines after an edit. Those on an edited line are dropped. */
export function followEdits<Remark extends Place>(remarks: Remark[], before: string, after: string): Remark[] {
  if (before === after || remarks.length === 0) return remarks;
  const parts = diffArrays(before.split('\n'), after.split('\n'), { timeout: MAX_DIFF_MS }) ?? [];
  let line = 0;
  const newLines = parts.flatMap(({ added, removed, value }) => {
    if (removed) return value.map(() => 0);
    const lines = value.map(() => (line += 1));
    return added ? [] : lines;
  });
  return remarks.map((remark) => ({ ...remark, line: newLines[remark.line - 1] })).filter((remark) => remark.line > 0);
}
