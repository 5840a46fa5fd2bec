import { plural } from '../model/format.ts';
import type { Batch, Shard } from '../model/slurm.ts';
import type { Cell, Table } from '../model/table.ts';
import { listOf } from './wording.ts';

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

export function shardTable({ shards }: Batch): Table {
  return {
    columns: ['Shard', 'State', 'Job', 'Node', 'Cases', 'Why'].map((title) => ({ title })),
    rows: shards.map(({ number, state, job, node, resultCount, caseCount, reason }) => ({
      cells: [
        { text: String(number) },
        { text: state, tone: TONES[state] },
        { text: job },
        { text: node ?? '' },
        { text: `${resultCount} of ${caseCount}` },
        { text: reason },
      ],
    })),
  };
}
