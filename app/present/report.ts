// A report: the comparison if there is one, each run, and the method.
import { runName } from '../analysis/compare/matchups.ts';
import { tallyOf } from './tally.ts';
import type { Comparison } from '../model/results/comparison.ts';
import type { FullRun, Run } from '../model/results/run.ts';
import { runTitle } from '../model/wording.ts';
import { comparisonSections } from './comparison/page.ts';
import { runPage } from './run/page.ts';
import { section, type Section } from './section.ts';

const METHOD: string[] = [
  'Each case is checked before it is timed, and a wrong case gets no time. A tick means that expected values or an independent reference bear it out, and that it has no warning. A case that only agrees with another variant gets none, since the two can share a mistake.',
  'Cases are sampled in interleaved rounds, so drift favours none of them. Building and warm-up are not timed. Times come from device events unless a note says otherwise.',
  'A figure is the median of its samples. Its 95 % interval comes from the spread between rounds. Bytes count each read and write once, and a GB is 10⁹ bytes.',
  'A case is faster or slower only when the whole interval of the speed-up lies beyond a least effect, with more allowed for drift between separate runs. It is the same when the whole interval lies within 5 %. Inconclusive means that the timings can show neither a difference nor its absence.',
];

function comparisonTitle(runs: Run[], { by }: Comparison): string {
  if (by === 'run') return `Comparison of ${runs.length} runs`;
  const subject = runs.length === 1 ? runTitle(runs[0]) : `${runs.length} runs`;
  return `${subject}: ${by === 'axis' ? 'axis values' : 'devices'} compared`;
}

const anchorOf = ({ id }: Run): string => `run-${id}`;

function comparisonPage(runs: Run[], comparison: Comparison): Section {
  const items = runs.map(
    (run, at) => `${runName(run)}${at === 0 && comparison.by === 'run' ? ', the baseline' : ''} · ${tallyOf(run)}`,
  );
  return section(
    comparisonTitle(runs, comparison),
    [{ kind: 'list', items, anchors: runs.map(anchorOf) }, ...comparisonSections(comparison, 'full')],
    {
      eyebrow: 'Weir report',
      caption: 'A speed-up above 1 means that the candidate is faster than the baseline.',
    },
  );
}

/** The first page's title is the report's. */
export function reportPages(runs: FullRun[], comparison: Comparison | null): Section[] {
  const eyebrowOf = (at: number): string =>
    runs.length > 1 ? `Run ${at + 1} of ${runs.length}` : comparison ? 'The run' : 'Weir report';
  const pages = [
    ...(comparison ? [comparisonPage(runs, comparison)] : []),
    ...runs.map((run, at) => ({ ...runPage(run, 'full'), eyebrow: eyebrowOf(at), anchor: anchorOf(run) })),
  ];
  pages.at(-1)?.blocks.push(section('Method', [{ kind: 'list', items: METHOD }], { style: 'folded' }));
  return pages;
}
