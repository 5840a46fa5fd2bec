import { withPlaces } from '../analysis/roofline/roofline.ts';
import { reproduceCommands } from '../model/reproduce.ts';
import type { Comparison } from '../model/results/comparison.ts';
import type { FullRun } from '../model/results/run.ts';
import { findingsOf } from '../present/findings.ts';

/** What the HTML report says, as data. Samples and sources are left to `weir export`. */
export function jsonReport(runs: FullRun[], comparison: Comparison | null): string {
  const report = {
    format: 'weir-report',
    version: 1,
    runs: runs.map((run) => ({
      ...run,
      studies: undefined,
      texts: undefined,
      results: withPlaces(run).map(({ evidence, ...result }) => ({ ...result, buildLog: evidence.buildLog })),
      findings: findingsOf(run),
      reproduce: reproduceCommands(run),
    })),
    comparison,
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
