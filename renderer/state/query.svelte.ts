import { messageOf } from '../../app/model/errors.ts';
import { activity } from './activity.svelte.ts';

/**
 * An answer that is asked for again when the state read by `ask` changes. The last answer stays
 * until the next arrives, so nothing flickers, and an answer that was overtaken is dropped.
 */
export class Query<Value> {
  value = $state.raw<Value>();
  error = $state<string>();

  constructor(ask: () => Promise<Value> | undefined) {
    $effect(() => {
      let overtaken = false;
      const settle = (value?: Value, error?: string): void => {
        if (!overtaken) [this.value, this.error] = [value, error];
      };
      Promise.resolve(ask()).then(settle, (error: unknown) => settle(undefined, messageOf(error)));
      return () => (overtaken = true);
    });
  }
}

/** Asks again whenever the history changes, too. */
export function historyQuery<Value>(ask: () => Promise<Value>): Query<Value> {
  return new Query(() => {
    activity.followHistory();
    return ask();
  });
}
