import { messageOf } from '../../../app/model/errors.ts';
import type { Edits } from '../../../app/model/experiments/experiment.ts';

/** Something slow that the user asked for, and what came of it. */
export class Task<Value> {
  isBusy = $state(false);
  value = $state.raw<Value>();
  error = $state<string>();
  /** The files as they were when it began. */
  texts = $state.raw<Edits>({});

  async perform(texts: Edits, work: () => Promise<Value>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      [this.value, this.error] = [await work(), undefined];
    } catch (error) {
      [this.value, this.error] = [undefined, messageOf(error)];
    }
    [this.texts, this.isBusy] = [texts, false];
  }
}
