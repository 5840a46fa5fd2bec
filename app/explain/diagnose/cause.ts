import type { Place } from '../../model/experiments/experiment.ts';
import type { Diagnosis } from '../../model/results/explanation.ts';
import type { ObservedAccess } from '../observation.ts';

/** A diagnosis before it is ranked. Its `share` is of its own kernel's time. */
export interface Cause extends Pick<Diagnosis, 'kind' | 'text' | 'remedy' | 'share'> {
  place: Place;
  access?: ObservedAccess;
  /** Less would be within the model's error. */
  leastShare?: number;
  /** It depends on the size of a card that Weir has not seen, so it comes after those that do not. */
  isGuess?: boolean;
}

export const LEAST_SHARE = 0.05;
