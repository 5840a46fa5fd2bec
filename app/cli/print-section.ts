// The terminal's printer of sections.
import { formatParams } from '../model/format.ts';
import type { Tone } from '../model/table.ts';
import { placeName } from '../present/explanation/words.ts';
import type { Block, BlockOf, Cause, Section } from '../present/section.ts';
import { annotated, diffTone, markedCheck, textBlocks, type TextBlock } from '../report/plain.ts';
import { printableLine } from '../report/printable.ts';
import { print, printTable, wrapped } from './output.ts';

const MAX_WIDTH = 100;
const MAX_DIFF_LINES = 40;

const printLine = (text: string, tone?: Tone | 'strong'): void => print(printableLine(text), tone);

function printWrapped(text: string, style?: Tone | 'strong', indent = ''): void {
  const width = Math.max(40, Math.min(MAX_WIDTH, process.stdout.columns || Infinity)) - indent.length;
  for (const line of process.stdout.isTTY ? wrapped(text, width) : [text]) printLine(indent + line, style);
}

function printCause(cause: Cause, at: number): void {
  if (at > 0) print();
  printLine(`${placeName(cause)}: ${cause.name}`, 'strong');
  printWrapped(`${cause.text} ${cause.size}`.trim(), undefined, '  ');
  printWrapped(cause.remedy, 'good', '  ');
}

function printCode({ title, text, language }: BlockOf<'code'>): void {
  if (title) printLine(title, 'strong');
  const lines = text.trimEnd().split('\n');
  if (language !== 'diff') return print(lines.join('\n'));
  for (const line of lines.slice(0, MAX_DIFF_LINES)) print(line, diffTone(line));
  if (lines.length > MAX_DIFF_LINES) print(`… --json holds all ${lines.length} lines.`, 'muted');
}

function printAnnotated({ table, shared, footnote }: BlockOf<'table'>): void {
  const { table: plain, warnings, notes } = annotated(table);
  const constants = formatParams(shared?.params ?? {});
  if (constants) printLine(constants, 'muted');
  printTable(plain);
  for (const line of warnings) printLine(line, 'warn');
  notes.forEach((note, at) => print(`${at + 1}: ${note}`, 'muted'));
  if (footnote) print(footnote, 'muted');
}

/** What qualifies the answer comes before it, so that the answer is the last thing on the screen. */
function printAnswer({ headline, tone, reason, sentences, check, cautions }: BlockOf<'answer'>): void {
  if (check) printWrapped(markedCheck(check), check.tone);
  for (const caution of cautions) printWrapped(caution, 'warn');
  if (check || cautions.length > 0) print();
  // A headline without a full stop runs on into its reason.
  const lines = !reason ? [headline] : /[.…]$/.test(headline) ? [headline, reason] : [`${headline} ${reason}`];
  printWrapped(lines[0], tone ?? 'strong');
  for (const sentence of [...lines.slice(1), ...sentences]) printWrapped(sentence);
}

function printBlock(block: TextBlock): void {
  switch (block.kind) {
    case 'section':
      return printSection(block);
    case 'text':
      return print(block.text, block.tone);
    case 'list':
      return block.items.forEach((item) => printLine(`• ${item}`));
    case 'warnings':
      return block.lines.forEach((line) => printLine(line, 'warn'));
    case 'answer':
      return printAnswer(block);
    case 'causes':
      return block.causes.forEach(printCause);
    case 'facts': {
      const width = Math.max(...block.facts.map(([name]) => name.length));
      return block.facts.forEach(([name, value]) => printLine(`${name.padEnd(width)}  ${value}`, 'muted'));
    }
    case 'table':
      return printAnnotated(block);
    case 'code':
      return printCode(block);
    case 'entries':
      return printBlocks(block.entries);
  }
}

export function printBlocks(blocks: Block[], isUnderTitle = false): void {
  const isAnswer = (block: Block): number =>
    Number(block.kind === 'answer' || (block.kind === 'section' && block.isAnswer === true));
  const isProse = ({ kind }: Block): boolean => ['text', 'list', 'warnings'].includes(kind);
  const ordered = textBlocks(blocks).sort((a, b) => isAnswer(a) - isAnswer(b));
  ordered.forEach((block, at) => {
    const needsRoom = at > 0 ? !(isProse(block) && isProse(ordered[at - 1])) : isUnderTitle && block.kind === 'section';
    if (needsRoom) print();
    printBlock(block);
  });
}

function printSection({ title, caption, badge, style, tone, blocks }: Section): void {
  if (style !== 'bare') printLine(title, tone === 'bad' ? tone : 'strong');
  if (caption) printLine(caption, 'muted');
  if (badge) printLine(badge.text, badge.tone ?? 'muted');
  printBlocks(blocks, style !== 'bare');
}

/** A page's caption is its gist, so it joins the title. */
export function printPage({ title, caption, blocks }: Section): void {
  printLine(caption ? `${title}: ${caption}` : title, 'strong');
  printBlocks(blocks, true);
}
