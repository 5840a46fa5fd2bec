import { createHash } from 'node:crypto';
import type { Comparison } from '../../model/results/comparison.ts';
import type { FullRun } from '../../model/results/run.ts';
import { markup, Markup } from '../markup.ts';
import { METHOD, reportTitle } from '../overview.ts';
import { comparisonArticle } from './comparison.ts';
import { runArticle } from './run.ts';
import { STYLES } from './styles.ts';

/** One self-contained page. Its policy admits this one style sheet, embedded pictures and nothing else. */
export function htmlReport(runs: FullRun[], comparison: Comparison | null = null): string {
  const styleHash = createHash('sha256').update(STYLES).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; img-src data:; base-uri 'none'; form-action 'none'`;
  const eyebrowOf = (at: number): string => (runs.length > 1 ? `Run ${at + 1} of ${runs.length}` : 'The run');
  return markup`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${reportTitle(runs, comparison)} · Weir</title>
      <style>${new Markup(STYLES)}</style>
    </head>
    <body><main>
      ${comparison && comparisonArticle(runs, comparison)}
      ${runs.map((run, at) => runArticle(run, comparison ? eyebrowOf(at) : 'Weir report'))}
      <section class="method"><h2>Method</h2><ul>${METHOD.map((rule) => markup`<li>${rule}</li>`)}</ul></section>
    </main></body>
    </html>
  `.source;
}
