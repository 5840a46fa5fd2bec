import type { Result } from '../../model/results/result.ts';
import type { RunHeader } from '../../model/results/run.ts';

/** Whether two results of a run were sampled in the same rounds, which those of two machines, shards or attempts never are. */
export function areInterleaved({ batch }: RunHeader, first: Result, second: Result): boolean {
  const shardOf = ({ index }: Result): number | undefined => {
    let end = 0;
    return batch?.shards.findIndex(({ resultCount }) => index < (end += resultCount));
  };
  const isSameAttempt = first.sittings?.join() === second.sittings?.join();
  return first.device.host === second.device.host && isSameAttempt && shardOf(first) === shardOf(second);
}
