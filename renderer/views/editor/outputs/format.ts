import type { OutputPage } from '../../../../app/model/outputs.ts';

/** As many digits as a float holds. */
export function formatValue(value: number, digits = 7): string {
  if (!Number.isFinite(value) || Number.isSafeInteger(value)) return String(value);
  const rounded = Number(value.toPrecision(digits));
  return Math.abs(rounded) < 1e-3 ? rounded.toExponential(Math.min(4, digits - 1)) : String(rounded);
}

export function formatPlace({ isWrapped, columnCount }: OutputPage, row: number, column: number): string {
  return isWrapped ? `[${row * columnCount + column}]` : `[${row}, ${column}]`;
}
