import { SourceError as BrookError } from '../c/tokens.ts';
import { describeUnknown } from '../model/errors.ts';
import type { Place } from '../model/experiments/experiment.ts';

const RESULT_TYPE = /^(void|(float|double|u?(int|short|char))[234]?)$/;

/** The preprocessor's mistakes and the checker's are one class, so that one `catch` takes both. */
export { BrookError };

/** For a construct of C or of another Brook dialect that this compiler does not support. */
export function leftOut(place: Place, construct: string, advice = ''): BrookError {
  return new BrookError(place, `${construct} is not supported: Weir's Brook leaves it out. ${advice}`.trimEnd());
}

export class UnknownName extends BrookError {
  private readonly sought: string;
  private readonly isFunction: boolean;

  constructor(place: Place, message: string, sought: string, isFunction: boolean) {
    super(place, message);
    this.sought = sought;
    this.isFunction = isFunction;
  }

  /** Adds what only the whole source shows: the name is defined where no kernel sees it, or a header is missing. */
  explained(tokens: { text: string }[], absentHeaders: string[]): BrookError {
    const { place, sought } = this;
    const typeAt = tokens.findIndex(
      ({ text }, at) => tokens[at + 1]?.text === sought && RESULT_TYPE.test(text) && tokens[at + 2]?.text === '(',
    );
    if (typeAt >= 0 && this.isFunction)
      return new BrookError(
        place,
        tokens[typeAt - 1]?.text === 'kernel'
          ? `${sought} is defined further down. Move it above the kernel that calls it.`
          : `A kernel can call no host function. Write kernel before the definition of ${sought}, above its caller.`,
      );
    if (absentHeaders.length === 0) return this;
    return new BrookError(
      place,
      `${this.message} It may be in a header that was not found: ${absentHeaders.slice(0, 5).join(', ')}.`,
    );
  }
}

export function unknown(place: Place, what: string, name: string, known: Iterable<string>, advice = ''): BrookError {
  const message = `${describeUnknown(what, name, [...known])} ${advice}`.trimEnd();
  return new UnknownName(place, message, name, what === 'function');
}
