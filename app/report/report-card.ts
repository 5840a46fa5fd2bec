import type { Run } from '../model/results/run.ts';
import type { Table } from '../model/table.ts';
import { reportCardsOf, type ReportCard } from '../present/card/report-card.ts';
import { escapeMarkdown, markdownTable } from './markdown-text.ts';

export function figuresTable({ figures }: ReportCard): Table {
  return {
    columns: [
      { title: 'Figure' },
      { title: 'Best', isNumeric: true },
      { title: 'Unit' },
      { title: 'Noise', isNumeric: true },
      { title: 'Of' },
    ],
    rows: figures.map(({ label, value, unit, uncertainty, detail }) => ({
      cells: [{ text: label }, { text: value }, { text: unit }, { text: uncertainty }, { text: detail, tone: 'muted' }],
    })),
  };
}

/** Markdown blocks, under headings of this level. */
export function reportCardBlocks(run: Run, heading: string): string[] {
  return reportCardsOf(run).flatMap((card) => [
    `${heading} Report card: ${escapeMarkdown(card.name)}`,
    escapeMarkdown([`${card.about}.`, `${card.tally}.`, ...card.cautions].join(' ')),
    markdownTable(figuresTable(card)),
    markdownTable({
      columns: [{ title: 'Question' }, { title: 'Answer' }],
      rows: card.answers.map(({ question, text }) => ({ cells: [{ text: question }, { text }] })),
    }),
  ]);
}
