import type { OutputPage } from '../../../../app/model/results/outputs.ts';

/** As many digits as a float holds. */
export function formatValue(value: number, digits = 7): string {
  if (!Number.isFinite(value) || Number.isSafeInteger(value)) return String(value);
  return Math.abs(value) < 1e-3 ? value.toExponential(digits - 2) : value.toPrecision(digits);
}

export function formatPlace({ isWrapped, columnCount }: OutputPage, row: number, column: number): string {
  return isWrapped ? `[${row * columnCount + column}]` : `[${row}, ${column}]`;
}
