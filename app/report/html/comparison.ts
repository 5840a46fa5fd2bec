import { tallyOf } from '../../analysis/findings/tally.ts';
import type { Comparison } from '../../model/results/comparison.ts';
import type { Run } from '../../model/results/run.ts';
import { runTitle } from '../../model/wording.ts';
import { pairingViews, type PairingView } from '../comparison-tables.ts';
import { markup, type Markup } from '../markup.ts';
import { reportTitle } from '../overview.ts';
import { caseList, diff, table, warningList, withParams } from './blocks.ts';

function pairingSection(view: PairingView): Markup {
  const unmatched = view.unmatched.map(
    ({ heading, cases }) => markup`<div class="card"><p>${heading}</p>${caseList(cases)}</div>`,
  );
  return markup`<section>
    <h2>${view.title}</h2>
    <p>${view.summary}</p>
    ${view.tables.map((each) => [table(each, 'figures', withParams(each.caption)), warningList(each.warnings)])}
    ${table(view.differences, 'prose')}
    ${unmatched.length > 0 && markup`<h3>Not compared</h3>${unmatched}`}
    ${view.sourceDiffs.map((each) => markup`<h3>${each.heading}</h3>${diff(each.diff)}`)}
    ${view.sourceRemark && markup`<p class="muted">${view.sourceRemark}</p>`}
  </section>`;
}

export function comparisonArticle(runs: Run[], comparison: Comparison): Markup {
  const contents = runs.map(
    (run, at) =>
      markup`<li><a href="#run-${run.id}">${runTitle(run)}</a> <span class="muted">${run.id}${at === 0 && comparison.by === 'run' && ', the baseline'} · ${tallyOf(run)}</span></li>`,
  );
  return markup`<article>
    <header>
      <p class="eyebrow">Weir report</p>
      <h1>${reportTitle(runs, comparison)}</h1>
      <p class="lead">A speed-up above 1 means that the candidate is faster than the baseline.</p>
      <ol>${contents}</ol>
    </header>
    ${pairingViews(comparison).map(pairingSection)}
  </article>`;
}
