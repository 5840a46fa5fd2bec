// Sets of a struct's bytes, kept as ranges since a struct may have millions.
import { elementBytes } from '../elements.ts';
import type { Column } from './layout.ts';

/** In order and apart. Each ends before its `end`. */
export type Ranges = { start: number; end: number }[];

function extend(ranges: Ranges, start: number, end: number): void {
  const last = ranges.length > 0 && ranges[ranges.length - 1];
  if (last && last.start <= start && start <= last.end) last.end = Math.max(last.end, end);
  else ranges.push({ start, end });
}

export function rangesOf(columns: Column[]): Ranges {
  const [runs, ranges]: Ranges[] = [[], []];
  for (const { type, offsets } of columns) {
    const size = elementBytes(type);
    for (const offset of offsets) extend(runs, offset, offset + size);
  }
  if (runs.every(({ start }, at) => at === 0 || start > runs[at - 1].end)) return runs;
  for (const { start, end } of runs.sort((a, b) => a.start - b.start)) extend(ranges, start, end);
  return ranges;
}

export function intersection(a: Ranges, b: Ranges): Ranges {
  const shared: Ranges = [];
  for (let [inA, inB] = [0, 0]; inA < a.length && inB < b.length;) {
    const [start, end] = [Math.max(a[inA].start, b[inB].start), Math.min(a[inA].end, b[inB].end)];
    if (start < end) shared.push({ start, end });
    if (a[inA].end === end) inA++;
    else inB++;
  }
  return shared;
}

/** The rest of so many bytes. */
export function complement(ranges: Ranges, bytes: number): Ranges {
  const rest: Ranges = [];
  let start = 0;
  for (const range of ranges) {
    if (start < range.start) rest.push({ start, end: range.start });
    start = range.end;
  }
  if (start < bytes) rest.push({ start, end: bytes });
  return rest;
}

export const overlap = (a: Column, b: Column): boolean => intersection(rangesOf([a]), rangesOf([b])).length > 0;
