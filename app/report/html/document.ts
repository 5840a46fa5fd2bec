import { createHash } from 'node:crypto';
import type { Comparison } from '../../model/results/comparison.ts';
import type { FullRun } from '../../model/results/run.ts';
import { reportPages } from '../../present/report.ts';
import { markup, Markup } from '../markup.ts';
import { sectionHtml } from './section.ts';
import { STYLES } from './styles.ts';

/** One self-contained page. Its policy admits this one style sheet, embedded pictures and nothing else. */
export function htmlReport(runs: FullRun[], comparison: Comparison | null = null): string {
  const styleHash = createHash('sha256').update(STYLES).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; img-src data:; base-uri 'none'; form-action 'none'`;
  const pages = reportPages(runs, comparison);
  return markup`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${pages[0].title} · Weir</title>
      <style>${new Markup(STYLES)}</style>
    </head>
    <body><main>${pages.map((page) => sectionHtml(page, 1))}</main></body>
    </html>
  `.source;
}
