import { resolve } from 'node:path';
import type { CompareRequest } from '../model/results/comparison.ts';
import type { Workbench } from '../workbench/service.ts';
import { printPdfWithElectron } from './print-pdf.ts';

export const REPORT_FILE_HELP = 'its ending picks the format: .html, .pdf, .md, .csv or .json';

/** Gives the file's absolute path. */
export async function saveReport(
  workbench: Workbench,
  names: string[],
  path: string,
  request?: CompareRequest,
): Promise<string> {
  const runs = names.map((name) => workbench.fullRun(name));
  // Late, so that other commands do not wait for chart.js.
  const { writeReport } = await import('../report/write.ts');
  await writeReport(runs, path, printPdfWithElectron, request);
  return resolve(path);
}
