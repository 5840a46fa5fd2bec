import { extname } from 'node:path';
import { compareRuns } from '../analysis/compare/compare.ts';
import { InputError, unknownName } from '../model/errors.ts';
import type { CompareRequest, Comparison } from '../model/results/comparison.ts';
import { withOldVersion } from '../model/results/old-version.ts';
import type { FullRun } from '../model/results/run.ts';
import { writeFileAtomically } from '../system/atomic-write.ts';
import { csvReport } from './csv.ts';
import { htmlReport } from './html/document.ts';
import { jsonReport } from './json.ts';
import { markdownReport } from './markdown.ts';

export type PdfPrinter = (html: string) => Promise<Uint8Array>;

type Format = (runs: FullRun[], comparison: Comparison | null, printPdf: PdfPrinter) => string | Promise<Uint8Array>;

const FORMATS: Record<string, Format> = {
  '.html': htmlReport,
  '.pdf': (runs, comparison, printPdf) => printPdf(htmlReport(runs, comparison)),
  '.csv': csvReport,
  '.md': markdownReport,
  '.json': jsonReport,
};

/** As requested, or else each later run against the first, which is null for a single run. */
export function comparisonOf(runs: FullRun[], request?: CompareRequest): Comparison | null {
  if (!request && runs.length < 2) return null;
  const results = runs.flatMap((run) => run.results);
  const sources = new Map([
    ...results.map(({ sourceHash, evidence }) => [sourceHash, evidence.source] as const),
    ...runs.flatMap(({ texts = {} }) => Object.entries(texts)),
  ]);
  return compareRuns(
    request ?? { by: 'run', runs: runs.map(({ id }) => id) },
    runs,
    (hash) => sources.get(hash) ?? null,
  );
}

/** The file's extension picks the format. Without a `request`, several runs are compared with the first, and a pair's two versions with each other. */
export async function writeReport(
  given: FullRun[],
  path: string,
  printPdf: PdfPrinter,
  request?: CompareRequest,
): Promise<void> {
  const runs = request ? given : withOldVersion(given);
  const extension = extname(path).toLowerCase();
  const known = Object.keys(FORMATS);
  if (!extension) throw new InputError(`The report's name must end in one of ${known.join(', ')}.`);
  if (!known.includes(extension)) throw unknownName('report format', extension, known);
  if (runs.length === 0) throw new InputError('Choose at least one run to report.');
  writeFileAtomically(path, await FORMATS[extension](runs, comparisonOf(runs, request), printPdf));
}
