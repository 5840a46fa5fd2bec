// The real numbers that a proposal gives a kernel's scalars, in any language.

/** No two add up to 1 and none is twice another, so that `1 - a` for `a`, or factors that changed places, show. */
const REALS = [0.7, 0.41, 0.83, 0.23, 0.61, 0.37, 0.89, 0.13];

export function realNumbers(): () => number {
  let count = 0;
  return () => {
    const at = count++;
    return Number((REALS[at % REALS.length] + Math.floor(at / REALS.length) / 10_000).toFixed(4));
  };
}
