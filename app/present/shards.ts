import type { Batch, Shard } from '../model/devices/slurm.ts';
import { plural } from '../model/format.ts';
import type { Cell, Table } from '../model/table.ts';
import { listOf } from '../model/wording.ts';

const TONES: Record<Shard['state'], Cell['tone']> = {
  done: 'good',
  running: undefined,
  pending: 'muted',
  missing: 'bad',
};

/** `4 shards: 3 done and 1 missing` */
export function shardTally({ shards }: Batch): string {
  const parts = Object.keys(TONES).flatMap((state) => {
    const { length } = shards.filter((shard) => shard.state === state);
    return length > 0 ? `${length} ${state}` : [];
  });
  return `${plural(shards.length, 'shard')}: ${listOf(parts)}`;
}

const COLUMNS: Record<string, (shard: Shard) => Cell> = {
  Shard: ({ number }) => ({ text: String(number) }),
  State: ({ state }) => ({ text: state, tone: TONES[state] }),
  Job: ({ job }) => ({ text: job }),
  Cluster: ({ cluster }) => ({ text: cluster ?? '' }),
  Node: ({ node }) => ({ text: node ?? '' }),
  Cases: ({ resultCount, caseCount }) => ({ text: `${resultCount} of ${caseCount}` }),
  Why: ({ reason }) => ({ text: reason }),
};

export function shardTable({ shards }: Batch): Table {
  const filled = Object.entries(COLUMNS).filter(([, cellOf]) => shards.some((shard) => cellOf(shard).text));
  return {
    columns: filled.map(([title]) => ({ title })),
    rows: shards.map((shard) => ({ cells: filled.map(([, cellOf]) => cellOf(shard)) })),
  };
}
