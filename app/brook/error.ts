import { InputError, unknownName } from '../model/errors.ts';
import type { Place } from '../model/experiment.ts';

/** A mistake in Brook source. */
export class BrookError extends InputError {
  readonly place: Place;

  constructor(place: Place, message: string) {
    super(message);
    this.place = place;
  }
}

/** For what some Brook has, or C has, and this compiler does not. */
export function leftOut(place: Place, construct: string, advice = ''): BrookError {
  return new BrookError(place, `${construct} is not supported: Weir's Brook leaves it out. ${advice}`.trimEnd());
}

export function unknown(place: Place, what: string, name: string, known: Iterable<string>, advice = ''): BrookError {
  const hint = unknownName(what, name, [...known]).message.replace(/ Choose from.*/, '');
  return new BrookError(place, `${hint} ${advice}`.trimEnd());
}
