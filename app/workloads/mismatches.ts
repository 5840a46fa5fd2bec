import { WrongResult } from './workload.ts';

/** Tallies an element-by-element check. */
export class Mismatches {
  private count = 0;
  private first = '';
  private readonly array: string;
  private readonly total: number;

  constructor(array: string, total: number) {
    this.array = array;
    this.total = total;
  }

  add(index: number, expected: number | bigint, actual: number | bigint): void {
    if (this.count++ > 0) return;
    const hint = Number.isNaN(actual) ? ' (outputs start as NaN, so it may never have been written)' : '';
    this.first = `${this.array}[${index}]: expected ${expected}, got ${actual}${hint}`;
  }

  /** `context` is a sentence on what was compared. */
  throwIfAny(context = ''): void {
    if (this.count === 0) return;
    const [count, total] = [this.count, this.total].map((value) => value.toLocaleString('en-US'));
    throw new WrongResult(`${count} of ${total} values are wrong. The first is ${this.first}. ${context}`.trimEnd());
  }
}
