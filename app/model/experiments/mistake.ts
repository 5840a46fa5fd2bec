import { InputError } from '../errors.ts';
import { formatProblem, type Place, type Problem } from './experiment.ts';

/** Something wrong in a user's file, with where it is. */
export class Mistake extends InputError {
  readonly problems: Problem[];

  /** `excerpt` follows the message where there is no editor to show the place. */
  constructor(problems: Problem[], excerpt = '') {
    super(problems.map(formatProblem).join('\n') + excerpt);
    this.problems = problems;
  }
}

/** The place for a mistake of a whole file. */
export const topOf = (file: string): Place => ({ file, line: 1, column: 1 });

export function mistake(place: Place, message: string): Mistake {
  return new Mistake([{ ...place, message }]);
}

/** Gives a place to the input errors of code that knows of none. */
export function blaming<T>(place: Place, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError && !(error instanceof Mistake) ? mistake(place, error.message) : error;
  }
}
