import type { Run } from '../../model/results/run.ts';
import { reportCardsOf, type ReportCard } from '../../present/card/report-card.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { withParams } from './blocks.ts';

export const REPORT_CARD_STYLES = `
.report-card { padding: 1.3rem 1.5rem 0.9rem; border: 1px solid var(--rule); border-top: 4px solid var(--accent); border-radius: 10px }
.report-card h2 { margin: 0; font-size: 1.5rem }
.report-card > p:not(.eyebrow) { margin: 0.2rem 0; font-size: 0.87rem }
.report-card ul { margin: 0; padding: 0; list-style: none }
.report-card .headlines { display: grid; grid-template-columns: repeat(4, 1fr); gap: 0.5rem; margin: 1rem 0 }
.headlines li { padding: 0.55rem 0.8rem; border-radius: 8px; background: var(--panel); line-height: 1.35 }
.headlines b { font-size: 1.55rem; letter-spacing: -0.02em }
.headlines small { display: block }
.headlines small span { float: right }
.answers li { display: grid; grid-template-columns: 2fr 3fr; gap: 0 1.4rem; padding: 0.45rem 0; font-size: 0.9rem; line-height: 1.4 }
.answers li + li { border-top: 1px solid var(--rule) }
.answers b { font-weight: 600 }
.report-card .caution { color: var(--warn) }
@media screen and (max-width: 700px) {
  .report-card .headlines { grid-template-columns: 1fr 1fr }
  .answers li { grid-template-columns: 1fr }
}
@media print {
  .report-card { padding: 0.9rem 1.1rem 0.5rem; break-after: page }
  .report-card .headlines { margin: 0.6rem 0 }
  .headlines li { padding: 0.35rem 0.6rem }
  .answers li { grid-template-columns: 3fr 7fr; gap: 0 1rem; padding: 0.25rem 0; font-size: 0.78rem; line-height: 1.3 }
}`;

function cardSection({ name, about, tally, figures, answers, cautions }: ReportCard): Markup {
  const headlines = figures.map(
    ({ label, value, unit, uncertainty, detail }) =>
      markup`<li><small>${label}<span>${uncertainty}</span></small><b>${value}</b> ${unit}<small>${detail}</small></li>`,
  );
  const rows = answers.map(({ question, text }) => markup`<li><b>${question}</b><span>${withParams(text)}</span></li>`);
  return markup`<section class="report-card">
    <p class="eyebrow">Report card</p>
    <h2>${name}</h2>
    <p class="muted">${about}<br>${tally}</p>
    ${cautions.map((text) => markup`<p class="caution">${text}</p>`)}
    <ul class="headlines">${headlines}</ul>
    <ul class="answers">${rows}</ul>
  </section>`;
}

export function reportCardSections(run: Run): Content {
  return reportCardsOf(run).map(cardSection);
}
