import type { Notice } from '../../../app/model/ipc/bridge.ts';
import type { Run } from '../../../app/model/results/run.ts';
import { activity } from '../../state/activity.svelte.ts';
import { call } from '../../state/bridge.ts';
import { Query } from '../../state/query.svelte.ts';

/** A run that the command line is measuring sends this window no events. */
const POLL_MS = 3000;

/** A stored run, kept up to date while it is measured. */
export function liveRun(runId: () => string): Query<Run> {
  let polls = $state(0);
  const run = new Query(() => {
    activity.followHistory();
    void polls;
    return call('studiedRun', runId());
  });

  async function mergeResults(notice: Notice): Promise<void> {
    if (notice.type !== 'runs') return;
    const fresh = notice.events.flatMap((event) =>
      event.type === 'result' && event.runId === runId() ? event.result : [],
    );
    if (fresh.length === 0) return;
    // No event tells how far a tuning's searches are. If this fails, the next query of the run says why.
    const races = run.value?.races && (await call('searches', runId()).catch(() => run.value?.races));
    if (!run.value) return;
    const kept = run.value.results.filter(({ index }) => !fresh.some((result) => result.index === index));
    run.value = { ...run.value, races, results: [...kept, ...fresh].sort((a, b) => a.index - b.index) };
  }

  $effect(() => window.weir.onNotice((notice) => void mergeResults(notice)));
  $effect(() => {
    if (run.value?.state !== 'running' || activity.progress.has(runId())) return;
    const timer = setTimeout(() => (polls += 1), POLL_MS);
    return () => clearTimeout(timer);
  });
  return run;
}
