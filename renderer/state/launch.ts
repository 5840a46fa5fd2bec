import { activity } from './activity.svelte.ts';
import { call } from './bridge.ts';
import { attempt } from './toasts.svelte.ts';

let isStarting = false;

/** Ignores a call while another is starting, so that a double click starts one run. */
export async function launch(start: () => Promise<string>, onstart: (runId: string) => void): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  await attempt(async () => {
    const runId = await start();
    // A run whose cases are all refused may have ended already.
    if ((await call('session')).activeRuns.includes(runId)) activity.track(runId);
    activity.historyChanged();
    onstart(runId);
  });
  isStarting = false;
}
