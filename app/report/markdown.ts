// The Markdown printer of sections.
import { formatParams, plural } from '../model/format.ts';
import type { Comparison } from '../model/results/comparison.ts';
import type { FullRun } from '../model/results/run.ts';
import { placeName } from '../present/explanation/words.ts';
import { reportPages } from '../present/report.ts';
import type { BlockOf, Language, Section } from '../present/section.ts';
import { codeBlock, escapeMarkdown, markdownTable, withoutMentions } from './markdown-text.ts';
import { escapeHtml } from './markup.ts';
import { annotated, markedCheck, textBlocks, type TextBlock } from './plain.ts';
import { clipped, printableLine } from './printable.ts';

// A pull request's description holds about 65,000 characters.
const MAX_ROWS = 100;
const MAX_ENTRIES = 12;
const MAX_TEXT_LENGTH = 2000;
const FOLD_FROM_ROWS = 30;

const FENCES: Partial<Record<Language, string>> = { diff: 'diff', options: 'sh', opencl: 'c' };

const line = (text: string): string => escapeMarkdown(clipped(text, MAX_TEXT_LENGTH));
const bullets = (items: readonly string[]): string => items.map((item) => `- ${line(item)}`).join('\n');

/** `summary` lands in HTML, where Markdown's escapes do not hold. */
function folded(summary: string, parts: string[]): string[] {
  return [`<details><summary>${withoutMentions(escapeHtml(printableLine(summary)))}</summary>`, ...parts, '</details>'];
}

function leftOut(count: number, noun: string): string {
  return count > 0 ? `The HTML and CSV reports hold ${plural(count, `more ${noun}`)}.` : '';
}

function quoted(warnings: string[]): string[] {
  const lines = warnings.slice(0, MAX_ROWS).map((text) => `> ${line(text)}`);
  return [lines.join('\n>\n'), leftOut(warnings.length - MAX_ROWS, 'warning')];
}

function tableParts({ table: whole, shared, footnote = '' }: BlockOf<'table'>): string[] {
  const { table, warnings, notes } = annotated(whole);
  const { columns, rows } = table;
  const body = [markdownTable({ columns, rows: rows.slice(0, MAX_ROWS) }), leftOut(rows.length - MAX_ROWS, 'row')];
  const listsManyCases = rows.length > FOLD_FROM_ROWS && whole.rows[0].index !== undefined;
  return [
    line(formatParams(shared?.params ?? {})),
    ...(listsManyCases ? folded(plural(rows.length, 'case'), body) : body),
    ...quoted(warnings),
    notes.map((note, at) => `${at + 1}. ${line(note)}`).join('\n'),
    line(footnote),
  ];
}

function blockParts(block: TextBlock, level: number): string[] {
  switch (block.kind) {
    case 'section':
      return sectionParts(block, level);
    case 'text':
      return [block.text.includes('\n') ? codeBlock(clipped(block.text, MAX_TEXT_LENGTH)) : line(block.text)];
    case 'list':
      return [bullets(block.items)];
    case 'warnings':
      return quoted(block.lines);
    case 'answer': {
      const { headline, reason = '', sentences, check, cautions } = block;
      return [
        `**${line(headline)}** ${line(reason)}`.trim(),
        line(sentences.join(' ')),
        line(check ? markedCheck(check) : ''),
        ...quoted(cautions),
      ];
    }
    case 'causes':
      return block.causes.map(
        (cause) =>
          `**${line(placeName(cause))}** ${line(`${cause.name}. ${cause.text} ${cause.size}`)} **${line(cause.remedy)}**`,
      );
    case 'facts':
      return [bullets(block.facts.map((fact) => fact.join(': ')))];
    case 'table':
      return tableParts(block);
    case 'code': {
      // A command that was cut would do something else.
      const text = block.language === 'options' ? block.text : clipped(block.text, MAX_TEXT_LENGTH);
      return [line(block.title ?? ''), codeBlock(text, FENCES[block.language])];
    }
    case 'entries': {
      const told = block.entries.slice(0, MAX_ENTRIES).flatMap((entry) => sectionParts(entry, level));
      return [...told, leftOut(block.entries.length - MAX_ENTRIES, block.noun)];
    }
  }
}

function sectionParts({ title, eyebrow, caption, badge, style, blocks }: Section, level: number): string[] {
  const inner = textBlocks(blocks).flatMap((block) => blockParts(block, style === 'bare' ? level : level + 1));
  const body = [line([eyebrow, caption].filter(Boolean).join(' · ')), line(badge?.text ?? ''), ...inner];
  if (style === 'bare') return body;
  return style ? folded(title, body) : [`${'#'.repeat(Math.min(level, 6))} ${line(title)}`, ...body];
}

/** GitHub-flavoured Markdown, short enough for a pull request. */
export function markdownReport(runs: FullRun[], comparison: Comparison | null): string {
  const parts = reportPages(runs, comparison).flatMap((page, at) => sectionParts(page, at === 0 ? 1 : 2));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
