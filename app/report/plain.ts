// Blocks reduced to plain text and tables, for the printers that cannot be clicked.
import { flagged, warningLines, WarningList, warningsOfAll } from '../analysis/findings/warnings.ts';
import { formatParams } from '../model/format.ts';
import { metricTitle } from '../model/results/metrics.ts';
import { tableOf, type Cell, type Field, type Table, type TableRow, type Tone } from '../model/table.ts';
import { capitalised } from '../model/wording.ts';
import { blocks, table, text, warnings, type Block, type Tile } from '../present/section.ts';

export function cellText({ text, aside }: Cell): string {
  return aside ? `${text} ${aside}` : text;
}

const DIFF_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad', '@': 'muted' };

export function diffTone(line: string): Tone | undefined {
  return DIFF_TONES[line.charAt(0)];
}

/** A table whose cells name their warnings and notes by number, with the lines that spell those out. */
export function annotated({ columns, rows }: Table): { table: Table; warnings: string[]; notes: string[] } {
  const list = new WarningList(rows.flatMap(({ cells }) => cells));
  const notesOf = ({ cells, message }: TableRow): string[] => [
    ...(message ? [message] : []),
    ...cells.flatMap(({ notes = [] }) => notes.map(({ text }) => text)),
  ];
  const numbers = new Map([...new Set(rows.flatMap(notesOf))].map((note, at) => [note, at + 1]));
  const plainCell = (cell: Cell): Cell => {
    const mark = list.markOf(cell);
    return {
      text: (cell.badge === 'correct' ? '✓' : cell.text) + (mark && ` (${mark})`),
      aside: cell.asideTone ? `(${cell.aside})` : cell.aside,
      tone: mark ? 'warn' : cell.tone,
    };
  };
  const notesCell = (row: TableRow): Cell[] =>
    numbers.size > 0
      ? [
          {
            text: notesOf(row)
              .map((note) => numbers.get(note))
              .join(', '),
            tone: 'muted',
          },
        ]
      : [];
  const titled = columns.map(({ title, unit = '', isNumeric, isPinned, givesWay }) => ({
    title: metricTitle({ label: title, unit }),
    isNumeric,
    isPinned,
    givesWay,
  }));
  return {
    table: {
      columns: numbers.size > 0 ? [...titled, { title: 'Notes' }] : titled,
      rows: rows.map((row) => ({
        startsGroup: row.startsGroup,
        cells: [...row.cells.map(plainCell), ...notesCell(row)],
      })),
    },
    warnings: list.lines,
    notes: [...numbers.keys()],
  };
}

/** What a tile says besides its label and its figure. */
export function tileRemarks({ badge, params = {}, detail, tally = [] }: Tile): string {
  return [formatParams(params), detail, badge && capitalised(badge.text), ...tally.map(({ text }) => text)]
    .filter(Boolean)
    .join(' · ');
}

/** Tiles that have a sentence become that, and the others a table. */
export function tilesAsText(tiles: Tile[]): Block[] {
  const listed = tiles.filter(({ sentence }) => !sentence);
  const fields: (Field<Tile> | false)[] = [
    { title: 'Figure', cellOf: ({ label, scope }) => ({ text: scope ? `${label} ${scope}` : label }) },
    {
      title: 'Value',
      cellOf: (tile) => ({ text: flagged(`${tile.value} ${tile.unit ?? ''}`.trim(), tile), aside: tile.aside }),
    },
    { title: 'About', cellOf: (tile) => ({ text: tileRemarks(tile), tone: 'muted' }) },
  ];
  return blocks(
    ...tiles.map(({ sentence }) => text(sentence?.text, sentence?.tone)),
    table('Figures', tableOf(fields, listed)),
    warnings(warningLines({ warnings: warningsOfAll(tiles) })),
  );
}

export type TextBlock = Exclude<Block, { kind: 'chart' | 'figures' | 'tiles' | 'steps' | 'columns' }>;

const isPicture = ({ kind }: Block): boolean => kind === 'chart' || kind === 'figures';
const holdsPicture = (block: Block): boolean => block.kind === 'section' && block.blocks.some(isPicture);

/** For a printer with no pictures and no layout. A section that holds a picture is about it, so only its warnings stay. */
export function textBlocks(given: Block[]): TextBlock[] {
  return given.flatMap((block): TextBlock[] => {
    switch (block.kind) {
      case 'chart':
      case 'figures':
        return [];
      case 'tiles':
        return textBlocks(tilesAsText(block.tiles));
      case 'steps':
        return [{ kind: 'text', text: block.caption }];
      case 'columns':
        return textBlocks(block.columns.flat());
      case 'section': {
        if (block.blocks.every(holdsPicture)) return textBlocks(block.blocks);
        const kept = holdsPicture(block) ? block.blocks.filter(({ kind }) => kind === 'warnings') : block.blocks;
        return textBlocks(kept).length > 0 ? [{ ...block, blocks: kept }] : [];
      }
      default:
        return [block];
    }
  });
}
