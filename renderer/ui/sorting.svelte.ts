type SortKey = number | string | undefined;

export interface Column<Row> {
  id: string;
  label: string;
  title?: string;
  isNumber?: boolean;
  /** The first click puts the largest first. */
  startsDescending?: boolean;
  keyOf(row: Row): SortKey;
}

const naturalOrder = new Intl.Collator('en', { numeric: true });

/** The column that a table is sorted by. */
export class Sorting<Row> {
  columnId = $state<string>();
  isDescending = $state(false);

  toggle(column: Column<Row>): void {
    this.isDescending = this.columnId === column.id ? !this.isDescending : Boolean(column.startsDescending);
    this.columnId = column.id;
  }

  /** Rows without a value come last in either direction. */
  apply(rows: Row[], columns: Column<Row>[]): Row[] {
    const column = columns.find(({ id }) => id === this.columnId);
    if (!column) return rows;
    const sign = this.isDescending ? -1 : 1;
    return rows.toSorted((first, second) => {
      const [a, b] = [column.keyOf(first), column.keyOf(second)];
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return sign * (typeof a === 'number' && typeof b === 'number' ? a - b : naturalOrder.compare(`${a}`, `${b}`));
    });
  }
}
