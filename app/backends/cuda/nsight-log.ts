// Reads what Nsight Compute logs: its messages, and a table with a row for each launch.
import { parse } from 'csv-parse/sync';
import { unlessThrown } from '../../model/errors.ts';
import type { Traffic } from '../../model/results/explanation.ts';
import type { Counted } from '../backend.ts';

/** The hardware's own counters of wavefronts include retries after clashes with other traffic. Those with `sass` do not. */
export const METRICS: Record<keyof Traffic, string> = {
  readRequests: 'l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum',
  readSectors: 'l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum',
  writeRequests: 'l1tex__t_requests_pipe_lsu_mem_global_op_st.sum',
  writeSectors: 'l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum',
  localReadWavefronts: 'smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_ld.sum',
  localWriteWavefronts: 'smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_st.sum',
};

const TOO_OLD =
  'This Nsight Compute is too old for the card or lacks its counters, so install one that suits the card.';
const REFUSALS: [said: RegExp, sentence: string][] = [
  [
    /ERR_NVGPUCTRPERM/,
    "The driver denies this user the GPU's counters, so ask an administrator to allow them: https://developer.nvidia.com/ERR_NVGPUCTRPERM.",
  ],
  [/unrecogni[sz]ed option|Failed to find metric|not supported on (the )?device/i, TOO_OLD],
  [/driver resource was unavailable/i, "Another profiler holds the GPU's counters, so try again once it has ended."],
  [/driver is not compatible/i, "This Nsight Compute does not suit NVIDIA's driver, so update the older of the two."],
];

const COUNT = /^(\d+|\d{1,3}(,\d{3})+)$/;

function failure(cause: string): Counted {
  return { absent: `Nsight Compute failed (${cause}), so check that ncu can profile another CUDA program here.` };
}

/** `hasSucceeded` is whether ncu's exit status was 0. */
export function readLog(log: string, hasSucceeded: boolean): Counted {
  const errors = Array.from(log.matchAll(/^==ERROR== (.*?)[.\s]*$/gm), ([, text]) => text);
  const refusal = REFUSALS.find(([said]) => errors.some((text) => said.test(text)));
  if (refusal) return { absent: refusal[1] };
  if (errors.length > 0 || !hasSucceeded)
    return failure(errors.slice(0, errors.at(0)?.endsWith(':') ? 2 : 1).join(' ') || 'it gave no reason');
  const table = log.split(/\r?\n/).filter((line) => line.startsWith('"'));
  const rows = unlessThrown(() => parse<Partial<Record<string, string>>>(table.join('\n'), { columns: true }), null);
  if (!rows) return failure('its table cannot be read');
  // The row of units has no ID.
  const launches = rows.filter(({ ID }) => ID);
  if (launches.length === 0) return failure('it saw no launch');
  const cells = launches.map((row) => Object.entries(METRICS).map(([key, metric]) => [key, row[metric] ?? 'n/a']));
  const odd = cells.flat().find(([, cell]) => !COUNT.test(cell))?.[1];
  if (odd !== undefined) return odd === 'n/a' ? { absent: TOO_OLD } : failure(`it gave "${odd}" as a count`);
  return {
    launches: cells.map(
      (row) => Object.fromEntries(row.map(([key, cell]) => [key, Number(cell.replaceAll(',', ''))])) as Traffic,
    ),
  };
}
