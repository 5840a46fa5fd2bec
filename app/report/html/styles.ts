import { CHART_STYLES, seriesVariables } from '../svg/theme.ts';
import { LISTING_STYLES } from './listings.ts';
import { REPORT_CARD_STYLES } from './report-card.ts';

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
main { max-width: 960px; margin: 0 auto; padding: 3rem 1.6rem 4rem; overflow-wrap: anywhere }
article + article { margin-top: 4rem; padding-top: 3rem; border-top: 2px solid var(--ink) }
section { margin-top: 2.8rem }
h1 { margin: 0; font-size: 2.1rem; line-height: 1.2; letter-spacing: -0.02em }
h2 { margin: 0 0 0.9rem; font-size: 1.3rem; line-height: 1.3; letter-spacing: -0.01em }
h3 { margin: 2.2rem 0 0.6rem; font-size: 1.05rem }
a { color: var(--accent) }
.eyebrow, dt, .findings b { font-size: 0.73rem; font-weight: 650; letter-spacing: 0.07em; text-transform: uppercase }
.eyebrow { margin: 0 0 0.4rem; color: var(--accent) }
.lead { margin: 0.5rem 0 0; font-size: 1.08rem; color: var(--muted) }
dl { display: grid; grid-template-columns: repeat(4, auto); gap: 0.7rem 1.4rem; margin: 1.5rem 0 0;
  padding: 0.9rem 0; border-block: 1px solid var(--rule); font-size: 0.82rem }
dt, .muted, small { color: var(--muted) }
dd { margin: 0 }
@media screen and (max-width: 700px) { dl { grid-template-columns: 1fr 1fr } }
.good { color: var(--good) }
.warn { color: var(--warn) }
.bad { color: var(--bad) }
code, pre, .cases { font-family: var(--mono); font-size: 0.86em }
code { padding: 0.1em 0.3em; border-radius: 4px; background: var(--panel); box-decoration-break: clone }
pre { margin: 0.6rem 0; padding: 0.8rem 1rem; border-radius: 6px; background: var(--panel); font-size: 0.8rem }
pre, .verbatim { white-space: pre-wrap }
.command { user-select: all }
.command span { display: inline-block }
.findings { margin: 0; padding: 0; list-style: none }
.findings li { display: grid; grid-template-columns: 6rem 1fr; align-items: baseline; padding: 0.32rem 0 }
.findings b { color: var(--muted) }
.findings .best b { color: var(--good) }
.findings .effect b { color: var(--accent) }
.findings .caution b { color: var(--warn) }
.card { margin: 0.8rem 0; padding: 0.7rem 1rem; border: 1px solid var(--rule); border-radius: 6px; font-size: 0.93rem }
.card p { margin: 0 0 0.25rem }
.card pre { margin-bottom: 0.2rem }
.failure { border-left: 3px solid var(--bad) }
.warnings { margin: 0.7rem 0; padding: 0.2rem 0.9rem; border-left: 3px solid var(--warn); list-style: none; font-size: 0.93rem; color: var(--warn) }
.warnings li + li { margin-top: 0.3rem }
.cases { margin: 0; padding: 0; list-style: none; color: var(--muted) }
.notes, .method ul { padding-left: 1.3rem; font-size: 0.87rem; color: var(--muted) }
.method li { margin-bottom: 0.35rem }`;

const TABLES = `
.scroll { overflow-x: auto }
.caption { margin: 1.1rem 0 0.3rem; font-size: 0.93rem }
table { width: 100%; border-collapse: collapse; font-size: 0.87rem; font-variant-numeric: tabular-nums }
.dense { font-size: 0.78rem }
.scroll + .scroll { margin-top: 1.6rem }
th, td { padding: 0.3em 0.6em; text-align: left; vertical-align: baseline; overflow-wrap: break-word }
th { border-bottom: 1.5px solid var(--ink); font-weight: 600; vertical-align: bottom; line-height: 1.25 }
td { border-bottom: 1px solid var(--rule) }
.figures td, .number, .short { white-space: nowrap }
.figures td.long { white-space: normal; min-width: 16em }
th.number { white-space: normal }
.prose td:not(.number) { overflow-wrap: anywhere }
.number { text-align: right }
.number + :not(.number) { padding-left: 1.6em }
.first td { background: var(--panel) }
td.good, td.warn, td.bad { font-weight: 600 }`;

const CHARTS = `
figure { margin: 2rem 0 0 }
figcaption { margin-bottom: 0.6rem; font-size: 0.87rem; color: var(--muted) }
figcaption b { display: block; font-size: 1.05rem; color: var(--ink) }
.computed figure { margin-top: 0.9rem }
.computed + .computed { margin-top: 1.4rem; border-top: 1px solid var(--rule) }
.pair { display: grid; grid-template-columns: 1fr 1fr }`;

const PRINT = `
@page { size: A4; margin: 15mm 14mm 17mm; @bottom-right { content: counter(page) ' / ' counter(pages); font: 8pt sans-serif; color: #5a6875 } }
@media print {
  html { font-size: 12px; print-color-adjust: exact }
  body { border: 0 }
  main { max-width: none; padding: 0 }
  section, h3, figure { margin-top: 1.4rem }
  article + article { margin-top: 2.4rem; padding-top: 1.6rem }
  .scroll { overflow: visible }
  .dense { font-size: 0.7rem }
  header, figure, tr, li, .card, .command, .method { break-inside: avoid }
  header, h2, h3, .eyebrow, .caption { break-after: avoid }
}`;

export const STYLES: string = [
  THEMES,
  TEXT,
  TABLES,
  CHARTS,
  CHART_STYLES,
  REPORT_CARD_STYLES,
  LISTING_STYLES,
  PRINT,
].join('\n');
