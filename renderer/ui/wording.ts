import type { Status } from '../../app/model/result.ts';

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
