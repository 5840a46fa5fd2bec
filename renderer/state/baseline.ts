import { activity } from './activity.svelte.ts';
import { call } from './bridge.ts';
import { Query } from './query.svelte.ts';

/** The id of the pinned run, where there is one. */
export function followBaseline(): Query<string | null> {
  return new Query(() => {
    activity.followHistory();
    return call('baseline');
  });
}
