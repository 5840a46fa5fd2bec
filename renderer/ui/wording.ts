import type { Status } from '../../app/model/results/result.ts';

export const STATUS_WORDS: Record<Status, string> = {
  ok: 'OK',
  wrong: 'Wrong',
  unsupported: 'Unsupported',
  'build-failed': 'Build failed',
  failed: 'Failed',
  crashed: 'Crashed',
  'timed-out': 'Timed out',
  cancelled: 'Cancelled',
};

export const IS_MAC: boolean = navigator.userAgent.includes('Macintosh');
export const CONTROL_KEY: string = IS_MAC ? '⌘' : 'Ctrl+';
