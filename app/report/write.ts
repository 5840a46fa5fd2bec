import { extname } from 'node:path';
import { InputError, unknownName } from '../model/errors.ts';
import type { FullRun } from '../model/run.ts';
import { writeFileAtomically } from '../system/atomic-write.ts';
import { csvReport } from './csv.ts';
import { htmlReport } from './html/document.ts';
import { jsonReport } from './json.ts';
import { markdownReport } from './markdown.ts';

export type PdfPrinter = (html: string) => Promise<Uint8Array>;

const FORMATS: Record<string, (runs: FullRun[], printPdf: PdfPrinter) => string | Promise<Uint8Array>> = {
  '.html': htmlReport,
  '.pdf': (runs, printPdf) => printPdf(htmlReport(runs)),
  '.csv': csvReport,
  '.md': markdownReport,
  '.json': jsonReport,
};

/** The file's extension picks the format. Several runs also get their comparison against the first. */
export async function writeReport(runs: FullRun[], path: string, printPdf: PdfPrinter): Promise<void> {
  const extension = extname(path).toLowerCase();
  const known = Object.keys(FORMATS);
  if (!extension) throw new InputError(`The report's name must end in one of ${known.join(', ')}.`);
  if (!known.includes(extension)) throw unknownName('report format', extension, known);
  if (runs.length === 0) throw new InputError('Choose at least one run to report.');
  writeFileAtomically(path, await FORMATS[extension](runs, printPdf));
}
