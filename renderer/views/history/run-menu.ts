import { hasEnded, type RunSummary } from '../../../app/model/results/run.ts';
import { deleteRuns, pinBaseline } from '../../state/actions.ts';
import { navigation } from '../../state/navigation.svelte.ts';
import type { MenuItem } from '../../ui/menu-item.ts';

/** The last items of a run's menu, in the history and on the run's own page. */
export function runMenu(run: Pick<RunSummary, 'id' | 'state'>, isBaseline: boolean): MenuItem[] {
  return [
    { label: 'Show trends', perform: () => navigation.go({ name: 'trend', runId: run.id }) },
    {
      label: isBaseline ? 'Unpin baseline' : 'Pin as baseline',
      perform: () => pinBaseline(isBaseline ? null : run.id),
    },
    { label: 'Delete', startsGroup: true, disabled: !hasEnded(run), perform: () => deleteRuns([run.id]) },
  ];
}
