import { deviceLabel } from '../../model/devices/device.ts';
import { formatParams, plural } from '../../model/format.ts';
import type { Comparison, ComparisonRow } from '../../model/results/comparison.ts';
import { isFailure } from '../../model/results/result.ts';
import type { RunHeader } from '../../model/results/run.ts';
import { formatRatio, OUTCOME_PHRASES } from '../../model/wording.ts';
import { formatFigures } from './figures.ts';

export interface Gate {
  percent: number;
  passed: boolean;
  /** Why it tripped. */
  failures: string[];
  /** What it could not vouch for, though that does not trip it. */
  warnings: string[];
}

const growthPercent = (speedup: number): number => 100 * (1 / speedup - 1);

const growthWords = (speedup: number): string =>
  speedup < 1 / 3 ? `${formatRatio(1 / speedup)} as long` : `${growthPercent(speedup).toFixed(1)} % longer`;

function slowdownOf(row: ComparisonRow): string {
  const [before, after] = formatFigures(row, growthWords);
  const correction = row.compared.waitingTakenOut.length > 0 ? ', with waiting for cores taken out' : '';
  return `takes ${growthWords(row.speedup)}${row.rate ? ' for the same work' : ''}: ${after} against ${before}${correction}`;
}

/** Trips on a proven slowdown of more than `percent`, on a case that newly fails, on an unfinished run, and where nothing could be judged. */
export function applyGate({ pairings, rows, unmatched }: Comparison, percent: number, runs: RunHeader[] = []): Gate {
  const failures = runs.flatMap(({ id, state }) =>
    state === 'finished' ? [] : `Run ${id} did not finish: it is ${state}.`,
  );
  const warnings: string[] = [];
  const devices = runs.flatMap((run) => run.devices);
  pairings.forEach(({ candidate }, at) => {
    const scope = pairings.length > 1 ? `${candidate}: ` : '';
    const own = rows.filter(({ pairing }) => pairing === at);
    const lone = unmatched.filter(({ pairing }) => pairing === at);

    const grown = own.filter((row) => growthPercent(row.speedup) > percent).sort((a, b) => a.speedup - b.speedup);
    for (const row of grown.filter(({ verdict }) => verdict === 'slower')) {
      const name = `${row.workload} ${formatParams(row.params)} on ${deviceLabel(row.candidate.device, devices)}`;
      failures.push(`${scope}${name} ${slowdownOf(row)}.`);
    }
    for (const { side, status, partnerStatus, workload, params, device } of lone) {
      if (side !== 'candidate' || partnerStatus !== 'ok' || !isFailure(status)) continue;
      const name = `${workload} ${formatParams(params)} on ${deviceLabel(device, devices)}`;
      failures.push(`${scope}${name} ${OUTCOME_PHRASES[status]}, though it was ok in the baseline.`);
    }
    if (own.length === 0) failures.push(`${scope}No case was timed on both sides, so nothing was compared.`);
    else if (own.every(({ interval }) => !interval))
      failures.push(`${scope}No case has enough rounds for a verdict, sampled the same way on both sides.`);

    const doubtful = grown.filter(({ verdict }) => verdict === 'inconclusive').length;
    if (doubtful > 0) {
      warnings.push(`${scope}${plural(doubtful, 'case')} took over ${percent} % longer, but inconclusively.`);
    }
    const changed = own.filter(({ outputs }) => outputs?.state === 'differ').length;
    if (changed > 0) warnings.push(`${scope}The output of ${plural(changed, 'case')} differs from the old version's.`);
    const unknown = own.filter(({ outputs }) => outputs?.state === 'unknown').length;
    if (unknown > 0)
      warnings.push(`${scope}The output of ${plural(unknown, 'case')} could not be compared with the old version's.`);
    const unwatched = lone.filter(
      ({ side, status, partnerStatus }) =>
        side === 'baseline' && status === 'ok' && !(partnerStatus && isFailure(partnerStatus)),
    ).length;
    if (unwatched > 0) warnings.push(`${scope}${plural(unwatched, 'baseline case')} had no timed partner.`);
  });
  if (pairings.length === 0) failures.push('Nothing was compared.');
  return { percent, passed: failures.length === 0, failures, warnings };
}
