import { CHART_STYLES, seriesVariables } from '../svg/theme.ts';

const THEMES = `
:root {
  color-scheme: light;
  --page: #fff; --panel: #f4f7f9; --rule: #dfe5ea; --ink: #17222b; --muted: #5a6875;
  --accent: #0a6a9e; --good: #0b7355; --bad: #b83d0a; --warn: #8a5c00;
  --mono: ui-monospace, 'SF Mono', 'Cascadia Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
  ${seriesVariables('light')}
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #11171d; --panel: #1a232c; --rule: #2b3742; --ink: #e3e9ee; --muted: #97a5b2;
    --accent: #6cbcf0; --good: #4fd0a5; --bad: #ff9662; --warn: #f0c062;
    ${seriesVariables('dark')}
  }
}`;

const TEXT = `
* { box-sizing: border-box }
html { font: 15px/1.55 system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif }
body { margin: 0; background: var(--page); color: var(--ink); border-top: 5px solid var(--accent) }
main { max-width: 960px; margin: 0 auto; padding: 1.1rem 1.6rem 4rem; overflow-wrap: anywhere }
.level-1 + .level-1, main > details { margin-top: 4rem; padding-top: 3rem; border-top: 2px solid var(--ink) }
.level-2, .report-card { margin-top: 2.8rem }
.level-3 { margin-top: 2.2rem }
.level-4, .level-5 { margin-top: 1.2rem }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.2; letter-spacing: -0.02em }
h2 { margin: 0 0 0.9rem; font-size: 1.3rem; line-height: 1.3; letter-spacing: -0.01em }
h3, h4, h5 { margin: 0 0 0.4rem; font-size: 1.05rem }
h4, h5 { font-size: 0.95rem }
p { margin: 0.6rem 0 }
.eyebrow, dt { font-size: 0.73rem; font-weight: 650; letter-spacing: 0.07em; text-transform: uppercase }
.eyebrow { margin: 0 0 0.4rem; color: var(--accent) }
.caption, p.muted { margin: 0.3rem 0; font-size: 0.87rem; color: var(--muted) }
h1 + .caption { font-size: 1rem }
dl { display: grid; grid-template-columns: repeat(5, auto); gap: 0.7rem 1.4rem; margin: 1.5rem 0 0;
  padding: 0.9rem 0; border-block: 1px solid var(--rule); font-size: 0.82rem }
dt, .muted, small { color: var(--muted) }
dd { margin: 0 }
@media screen and (max-width: 700px) { dl { grid-template-columns: 1fr 1fr } }
.good { color: var(--good) }
.warn { color: var(--warn) }
.bad { color: var(--bad) }
pre { font-family: var(--mono); font-size: 0.86em }
pre { margin: 0.6rem 0; padding: 0.8rem 1rem; border-radius: 6px; background: var(--panel); font-size: 0.8rem }
pre, .message { white-space: pre-wrap }
.command { user-select: all }
.command span { display: inline-block }
.answer { margin: 0.7rem 0; padding: 0.5rem 1.1rem; border-left: 4px solid var(--accent); border-radius: 0 8px 8px 0; background: var(--panel) }
.answer:has(strong.bad) { border-color: var(--bad) }
.answer p, .answer .warnings { margin: 0.2rem 0 }
.answer .warnings { padding: 0; border: 0 }
.lead { font-size: 1.13rem; line-height: 1.4 }
.answer .check { font-size: 0.93rem }
.entries section, main :not(.entries section) > .message { margin: 0.8rem 0; padding: 0.7rem 1rem; border: 1px solid var(--rule); border-radius: 6px; font-size: 0.93rem }
.entries section:has(> header .bad) { border-left: 3px solid var(--bad) }
.warnings { margin: 0.7rem 0; padding: 0.2rem 0.9rem; border-left: 3px solid var(--warn); list-style: none; font-size: 0.93rem; color: var(--warn) }
.warnings li + li { margin-top: 0.3rem }
.notes, .items { padding-left: 1.3rem; font-size: 0.87rem; color: var(--muted) }
main > details + details { margin-top: 0; padding-top: 0; border: 0 }
.items li { margin-bottom: 0.2rem }`;

const TABLES = `
.scroll { margin-block: 0.6rem; overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: 0.87rem; font-variant-numeric: tabular-nums }
.dense { font-size: 0.78rem }
th, td { padding: 0.3em 0.6em; text-align: left; vertical-align: baseline; overflow-wrap: break-word }
th { border-bottom: 1.5px solid var(--ink); font-weight: 600; vertical-align: bottom; line-height: 1.25 }
td { border-bottom: 1px solid var(--rule) }
.figures td, .number, .short { white-space: nowrap }
.figures td.long { white-space: normal; overflow-wrap: anywhere; min-width: 16em }
th.number { white-space: normal }
.figures td.gives-way { white-space: normal; overflow-wrap: anywhere; min-width: 7em }
.pinned td.warn { white-space: normal }
@media screen { .pinned tr > :last-child { position: sticky; right: 0; background: var(--page) } }
.prose td:not(.number) { overflow-wrap: anywhere }
.number { text-align: right }
.number + :not(.number) { padding-left: 1.6em }
.first td { background: var(--panel) }
td.good, td.warn, td.bad { font-weight: 600 }`;

const LAYOUT = `
figure { margin: 0.9rem 0 0 }
figcaption { font-size: 0.87rem; color: var(--muted) }
.pair { display: grid; grid-template-columns: 1fr 1fr }
details .columns { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 0.8rem }
summary { margin-top: 0.6rem; cursor: pointer }
.listing { max-height: 36rem; overflow: auto; font-size: 0.7rem; white-space: pre; tab-size: 2 }
.report-card { padding: 0.8rem 1.3rem 0.7rem; border: 1px solid var(--rule); border-top: 4px solid var(--accent); border-radius: 10px }
.report-card h2 { margin: 0 }
.report-card .level-3 { margin-top: 0.7rem }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(22%, 1fr)); gap: 0.45rem; margin: 0.4rem 0; padding: 0; list-style: none }
.tiles > li { padding: 0.4rem 0.7rem; border-radius: 8px; background: var(--panel); line-height: 1.35 }
.tiles b { font-size: 1.35rem; letter-spacing: -0.02em }
.tiles small { display: block }
.tiles small span { float: right }
@media screen and (max-width: 700px) {
  .tiles { grid-template-columns: 1fr 1fr }
}`;

const EXPLANATIONS = `
code { font-family: var(--mono); font-size: 0.9em }
.causes { margin: 0.7rem 0; padding: 0; list-style: none }
.causes li { margin: 0.5rem 0; padding: 0.4rem 1rem; border: 1px solid var(--rule); border-left: 3px solid var(--bad); border-radius: 6px }
.causes p { margin: 0.15rem 0 }
.causes code { margin-right: 0.4rem }
.remedy { color: var(--good); font-weight: 550 }
.source { padding: 0.5rem 0; border-radius: 6px; background: var(--panel); font-size: 0.85rem }
.source div { display: flex; align-items: baseline; gap: 0.8rem; padding: 0 0.8rem; break-inside: avoid }
.source code { flex: 1; white-space: pre-wrap; tab-size: 4 }
.source :is(small, span) { flex: none; min-width: 2.6em; text-align: right; white-space: nowrap }
.source .gap { margin-top: 0.4rem; padding-top: 0.4rem; border-top: 1px dashed var(--rule) }
${[7, 14, 22, 32].map((percent, at) => `.tint-${at + 1} { background: color-mix(in srgb, var(--s5) ${percent}%, transparent) }`).join('\n')}`;

const ANSWERS_CHART = 'section:has(> .answer:last-child) + section:has(> figure)';

/** The title, the answer and its chart share a first screen of 1280 x 800. */
const FIRST_SCREEN = `
.level-1 > header:has(.caption), .report-card > header { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 1rem }
.level-1 > header:has(.caption) .eyebrow { order: 1; margin: 0 0 0 auto }
.level-1 > header + section { margin-top: 1rem }
.level-1 > header + section h2 { margin-bottom: 0 }
${ANSWERS_CHART} { margin-top: 0.7rem }
${ANSWERS_CHART} h2 { font-size: 1.05rem }
${ANSWERS_CHART} :is(h2, .caption, figure) { margin: 0 }
${ANSWERS_CHART} .scroll { margin-bottom: 0 }`;

const PRINT = `
@page { size: A4; margin: 15mm 14mm 17mm; @bottom-right { content: counter(page) ' / ' counter(pages); font: 8pt sans-serif; color: #5a6875 } }
@media print {
  html { font-size: 12px; print-color-adjust: exact }
  body { border: 0 }
  main { max-width: none; padding: 0 }
  .level-2, .level-3 { margin-top: 1.4rem }
  details { display: none }
  .level-1 + .level-1 { margin-top: 0; padding-top: 0; border: 0; break-before: page }
  .scroll { overflow: visible }
  .dense { font-size: 0.7rem }
  header, figure, .answer, tr, li, .entries section, .command { break-inside: avoid }
  header { break-after: avoid }
  .report-card { padding: 0.9rem 1.1rem 0.5rem; break-after: page }
  .tiles > li { padding: 0.35rem 0.6rem }
}`;

export const STYLES: string = [THEMES, TEXT, TABLES, LAYOUT, EXPLANATIONS, FIRST_SCREEN, CHART_STYLES, PRINT].join(
  '\n',
);
