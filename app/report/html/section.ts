// The HTML printer of sections.
import { formatParams } from '../../model/format.ts';
import type { Figure } from '../../model/results/figure.ts';
import { readingOf, type AnyChart } from '../../present/charts/any-chart.ts';
import { drawableOf } from '../../present/charts/figures.ts';
import { placeName } from '../../present/explanation/words.ts';
import { cautionOf, type Block, type BlockOf, type Cause, type Section, type Tile } from '../../present/section.ts';
import { markup, Markup, type Content } from '../markup.ts';
import { annotated, diffTone, markedCheck, textBlocks } from '../plain.ts';
import { clipped } from '../printable.ts';
import { chartSvg } from '../svg/chart.ts';
import { drawSlice } from '../svg/slice.ts';
import { htmlTable } from './table.ts';

const MAX_CODE_LENGTH = 20_000;

function warningList(lines: readonly string[]): Content {
  return lines.length > 0 && markup`<ul class="warnings">${lines.map((line) => markup`<li>${line}</li>`)}</ul>`;
}

function codeHtml({ text, language }: BlockOf<'code'>): Content {
  if (language === 'listing') return markup`<pre class="listing">${text}</pre>`;
  if (language === 'options') {
    // A command wraps between options, never between an option's dashes and its name.
    const options = (line: string): Content =>
      line.split(/ (?=--)/).map((option, at) => [at > 0 && ' ', markup`<span>${option}</span>`]);
    return text.split('\n').map((line) => markup`<pre class="command">${options(line)}</pre>`);
  }
  const lines = clipped(text, MAX_CODE_LENGTH).trimEnd().split('\n');
  const toned = (line: string): Content =>
    language === 'diff' && diffTone(line) ? markup`<span class="${diffTone(line)}">${line}</span>` : line;
  return markup`<pre>${lines.map((line) => [toned(line), '\n'])}</pre>`;
}

function tableHtml({ table: whole, shared, footnote }: BlockOf<'table'>): Markup {
  const { table, warnings, notes } = annotated(whole);
  const constants = formatParams(shared?.params ?? {});
  return markup`${constants && markup`<p class="caption">${constants}</p>`}${htmlTable(table)}${warningList(warnings)}
    ${notes.length > 0 && markup`<ol class="notes">${notes.map((note) => markup`<li>${note}</li>`)}</ol>`}
    ${footnote && markup`<p class="caption">${footnote}</p>`}`;
}

function tileHtml({ label, value, unit, aside, detail }: Tile): Markup {
  return markup`<li><small>${label}<span>${aside}</span></small><b>${value}</b> ${unit} <small>${detail}</small></li>`;
}

function answerHtml({ headline, tone, reason, sentences, check, cautions }: BlockOf<'answer'>): Markup {
  return markup`<div class="answer"><p class="lead"><strong class="${tone}">${headline}</strong> ${reason}</p>
    ${sentences.map((sentence) => markup`<p>${sentence}</p>`)}
    ${check && markup`<p class="check ${check.tone}">${markedCheck(check)}</p>`}${warningList(cautions)}</div>`;
}

function causeHtml(cause: Cause): Markup {
  const { name, size, text, remedy } = cause;
  return markup`<li><p><b><code>${placeName(cause)}</code> ${name}</b></p>
    <p>${text} ${size}</p><p class="remedy">${remedy}</p></li>`;
}

function sourceHtml({ file, lines }: BlockOf<'source'>): Markup {
  const rows = lines.map(
    ({ line, text, tint, share, causes, followsGap }) =>
      markup`<div class="tint-${tint}${followsGap && ' gap'}"><small>${line}</small><code>${text}</code>
        <b>${causes.join(', ')}</b><span>${share}</span></div>`,
  );
  return markup`<p class="caption">${file}</p><div class="source">${rows}</div>`;
}

function chartHtml(chart: AnyChart): Content {
  const caution = cautionOf(chart);
  return chartSvg(chart).map(
    (piece) => markup`<figure><div class="scroll">${piece}</div>
      <figcaption>${readingOf(chart)}${caution && markup` <span class="warn">${caution}</span>`}</figcaption></figure>`,
  );
}

function figuresHtml(figures: Figure[]): Markup {
  const { slices, curves, caution } = drawableOf(figures);
  return markup`${caution && markup`<p class="message">${caution}</p>`}
    ${slices.map((slice) => markup`<figure class="scroll">${drawSlice(slice)}</figure>`)}
    <div class="pair">${curves.map((each) => markup`<figure><b>${each.title}</b>${chartSvg(each)}</figure>`)}</div>`;
}

function blockHtml(block: Block, level: number): Content {
  const inner = (blocks: Block[]): Content => blocks.map((each) => blockHtml(each, level));
  const list = (name: string, items: Content[]): Markup => markup`<ul class="${name}">${items}</ul>`;
  switch (block.kind) {
    case 'section':
      return sectionHtml(block, level);
    case 'text':
      return markup`<p class="${block.tone} ${block.isMessage && 'message'}">${block.text}</p>`;
    case 'list':
      return list(
        'items',
        block.items.map((item) => markup`<li>${item}</li>`),
      );
    case 'warnings':
      return warningList(block.lines);
    case 'answer':
      return answerHtml(block);
    case 'causes':
      return list('causes', block.causes.map(causeHtml));
    case 'source':
      return sourceHtml(block);
    case 'facts':
      return markup`<dl>${block.facts.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
    case 'tiles':
      return list('tiles', block.tiles.map(tileHtml));
    case 'table':
      return tableHtml(block);
    case 'code':
      return [block.title && markup`<p class="caption">${block.title}</p>`, codeHtml(block)];
    case 'chart':
      return chartHtml(block.chart);
    case 'figures':
      return figuresHtml(block.figures);
    case 'columns':
      return markup`<div class="columns">${block.columns.map((column) => markup`<div>${inner(column)}</div>`)}</div>`;
    case 'entries':
      return markup`<div class="entries">${inner(block.entries)}</div>`;
    default:
      return inner(textBlocks([block]));
  }
}

/** `level` is that of its heading. */
export function sectionHtml(section: Section, level: number): Markup {
  const { title, eyebrow, caption, badge, style, tone, device, blocks } = section;
  const body = blocks.map((block) => blockHtml(block, style === 'bare' ? level : Math.min(6, level + 1)));
  const lines = [caption, badge?.text].map((line) => line && markup`<p class="caption">${line}</p>`);
  if (style === 'bare') return markup`${lines}${body}`;
  if (style === 'bulky') return markup`<details><summary>${title}</summary>${lines}${body}</details>`;
  return markup`<section class="${device ? 'report-card' : `level-${level}`}">
    <header>${eyebrow && markup`<p class="eyebrow">${eyebrow}</p>`}<h${level}${tone && markup` class="${tone}"`}>${title}</h${level}>${lines}</header>
    ${body}</section>
  `;
}
