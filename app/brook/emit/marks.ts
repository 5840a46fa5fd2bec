// A line of generated code can carry its place as a tail, which outlasts indenting and nesting.
import type { Place } from '../../model/experiments/experiment.ts';
import { linesOf, type Code } from '../../plan/code.ts';

/** Says where code comes from. Lines that are marked already keep their place. */
export type Mark = (place: Place, code: Code) => Code;

export const UNMARKED: Mark = (_, code) => code;

/** No source has it. */
const SEPARATOR = '\0';

export class Marks {
  private readonly places: Place[] = [];

  readonly mark: Mark = (place, code) => {
    const tail = `${SEPARATOR}${this.places.push(place) - 1}`;
    return linesOf(code).map((line) => (line.includes(SEPARATOR) ? line : line.replace(/$/gm, tail)));
  };

  /** By line number, from 1. */
  placesIn(marked: string): (Place | undefined)[] {
    const lines = marked.replace(/\n$/, '').split('\n');
    const tails = ['', ...lines].map((line) => line.split(SEPARATOR).at(1));
    return tails.map((tail) => (tail === undefined ? undefined : this.places[Number(tail)]));
  }
}
