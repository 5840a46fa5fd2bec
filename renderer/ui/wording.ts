import type { Status } from '../../app/model/result.ts';
import type { RunSummary } from '../../app/model/run.ts';

export const STATUS_WORDS: Record<Status, string> = {
  ok: 'Correct',
  wrong: 'Wrong',
  unsupported: 'Unsupported',
  'build-failed': 'Build failed',
  failed: 'Failed',
  crashed: 'Crashed',
  'timed-out': 'Timed out',
  cancelled: 'Cancelled',
};

export function runTitle({ label, workloads }: Pick<RunSummary, 'label' | 'workloads'>): string {
  return label || workloads.join(', ');
}

/** For where a whole path has no room. */
export function fileNameOf(path: string): string {
  return path.replace(/^.*[/\\]/, '');
}
