import { parse } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { formatParams, plural } from '../../model/format.ts';
import type { Run } from '../../model/results/run.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { winnersHeader } from './header.ts';
import { winnerTable, type SourceOf, type WinnerTable } from './table.ts';

const HEADER = /\.(h|hpp|cuh)$/i;

export function requireWinnersName(path: string): void {
  if (!HEADER.test(path) && !/\.json$/i.test(path))
    throw new InputError(`Winners are written as a C header or as JSON, so ${path} should end in .h or .json.`);
}

function cautionsOf({ winners, missing }: WinnerTable): string[] {
  const kinds = [
    [missing, 'Left out, since nothing ran correctly'],
    [winners.filter(({ checked }) => !checked), 'Checked against nothing'],
    [winners.filter(({ warnings }) => warnings.length > 0), 'With a warning'],
    [winners.filter(({ isProvisional }) => isProvisional), 'Confirmed by no final'],
    [winners.filter(({ preamble }) => preamble), 'With macros that must go before the source, under preamble'],
    [winners.filter(({ isOutline }) => isOutline), 'With more steps than the launches that are listed'],
  ] as const;
  return kinds.flatMap(([searches, what]) => {
    const names = searches.map(({ problem, device }) => `${formatParams(problem)} on ${device.name}`.trim());
    return names.length > 0 ? `${what}: ${names.join('; ')}.` : [];
  });
}

/** Gives what to tell the user. Without any winner it throws, and leaves the files as they were. */
export function writeWinners(runs: Run[], sourceOf: SourceOf, paths: string[]): string[] {
  const table = winnerTable(runs, sourceOf);
  if (table.winners.length === 0)
    throw new InputError(`No configuration ran correctly, so there is no winner to write to ${paths.join(' or ')}.`);
  for (const path of paths) {
    const text = HEADER.test(path) ? winnersHeader(table, parse(path).name) : `${JSON.stringify(table, null, 2)}\n`;
    writeFileAtomically(path, text);
  }
  return [`Wrote ${plural(table.winners.length, 'winner')} to ${paths.join(' and ')}`, ...cautionsOf(table)];
}
