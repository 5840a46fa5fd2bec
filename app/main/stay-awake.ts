import { powerSaveBlocker } from 'electron';
import type { Workbench } from '../workbench/service.ts';

/** macOS throttles an app whose window is covered, and any idle system may go to sleep. Either would spoil a run's times. */
export function stayAwakeDuringRuns(workbench: Workbench): void {
  let blocker: number | undefined;
  workbench.onEvent(() => {
    if (workbench.activeRuns().length > 0) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  });
}
