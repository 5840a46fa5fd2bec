import { extname } from 'node:path';
import { InputError, unknownName } from '../model/errors.ts';
import type { CompareRequest, Comparison } from '../model/results/comparison.ts';
import type { FullRun } from '../model/results/run.ts';
import { writeFileAtomically } from '../system/atomic-write.ts';
import { csvReport } from './csv.ts';
import { htmlReport } from './html/document.ts';
import { jsonReport } from './json.ts';
import { markdownReport } from './markdown.ts';
import { comparisonOf } from './overview.ts';

export type PdfPrinter = (html: string) => Promise<Uint8Array>;

type Format = (runs: FullRun[], comparison: Comparison | null, printPdf: PdfPrinter) => string | Promise<Uint8Array>;

const FORMATS: Record<string, Format> = {
  '.html': htmlReport,
  '.pdf': (runs, comparison, printPdf) => printPdf(htmlReport(runs, comparison)),
  '.csv': csvReport,
  '.md': markdownReport,
  '.json': jsonReport,
};

/** The file's extension picks the format. Without a `request`, several runs are compared with the first. */
export async function writeReport(
  runs: FullRun[],
  path: string,
  printPdf: PdfPrinter,
  request?: CompareRequest,
): Promise<void> {
  const extension = extname(path).toLowerCase();
  const known = Object.keys(FORMATS);
  if (!extension) throw new InputError(`The report's name must end in one of ${known.join(', ')}.`);
  if (!known.includes(extension)) throw unknownName('report format', extension, known);
  if (runs.length === 0) throw new InputError('Choose at least one run to report.');
  if (extension === '.csv' && request && request.by !== 'run') {
    throw new InputError('A CSV report has one row for each case and no comparison. Choose another format.');
  }
  writeFileAtomically(path, await FORMATS[extension](runs, comparisonOf(runs, request), printPdf));
}
