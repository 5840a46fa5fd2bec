// The winners of tunings, for a program that is to run them.
import { outcomeOf } from '../../analysis/ranking/tuning-outcome.ts';
import { isWeirsOwn } from '../../model/devices/own-options.ts';
import { InputError } from '../../model/errors.ts';
import { sum } from '../../model/lists.ts';
import type { CheckedAgainst, LaunchShape, Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import type { Winner } from '../../model/results/tuning.ts';
import type { Params } from '../../model/workloads/workload.ts';

const FORMAT_VERSION = 1;

interface Search {
  run: string;
  device: { id: string; name: string; api: string; driver: string };
  problem: Params;
}

/** The text that a result of a run was built from. */
export type SourceOf = (run: string, index: number) => string;

export interface Entry extends Search {
  /** Every axis that is not the problem's, searched or not. */
  variant: Params;
  options: string[];
  /** The `#define` lines for before the source: macros whose values, with spaces or quotes, no option can carry. */
  preamble: string;
  launches: LaunchShape[];
  /** What was timed is more than `launches` once each: it loops or repeats, or fills or copies. */
  isOutline: boolean;
  seconds: number;
  checked: boolean;
  checkedAgainst?: CheckedAgainst;
  warnings: string[];
  isProvisional: boolean;
}

export interface WinnerTable {
  format: 'weir-winners';
  version: number;
  workload: string;
  winners: Entry[];
  /** The searches in which nothing ran correctly. */
  missing: Search[];
}

/** What stands before the first line of the user's own files. */
const preambleOf = (source: string): string => /^(#define .*\n)+(?=#line )/.exec(source)?.[0] ?? '';

function isOutline({ kernels, seconds, launches }: Result): boolean {
  const timed = kernels ? sum(kernels, (each) => each.launches) : seconds?.batch?.launches;
  return (timed ?? launches.length) !== launches.length;
}

function entryOf(search: Search, { result, launches, isProvisional }: Winner, sourceOf: SourceOf): Entry {
  const { params, buildOptions, seconds, checked, checkedAgainst, warnings = [] } = result;
  return {
    ...search,
    variant: Object.fromEntries(Object.entries(params).filter(([id]) => !Object.hasOwn(search.problem, id))),
    options: buildOptions.filter((option) => !isWeirsOwn(option)),
    preamble: preambleOf(sourceOf(search.run, result.index)),
    launches,
    isOutline: isOutline(result),
    seconds: seconds.median,
    checked,
    checkedAgainst,
    warnings,
    isProvisional,
  };
}

/** Where several runs searched one problem on one device, the last that is named counts. */
export function winnerTable(runs: Run[], sourceOf: SourceOf): WinnerTable {
  const [workload, other] = new Set(runs.map(({ workloads }) => workloads[0].id));
  const searches = new Map<string, Search | Entry>();
  for (const run of runs) {
    for (const { deviceId, problem, winner } of outcomeOf(run).races) {
      const [{ id, name, api, driver }] = run.devices.filter((device) => device.id === deviceId);
      const search = { run: run.id, device: { id, name, api, driver }, problem };
      const key = JSON.stringify([id, Object.entries(problem).sort()]);
      searches.set(key, winner?.result.status === 'ok' ? entryOf(search, winner, sourceOf) : search);
    }
  }
  if (other) throw new InputError(`A file of winners is for one workload, not for ${workload} and ${other}.`);
  const all = [...searches.values()];
  const [winners, missing] = [all.filter((each) => 'variant' in each), all.filter((each) => !('variant' in each))];
  return { format: 'weir-winners', version: FORMAT_VERSION, workload, winners, missing };
}
