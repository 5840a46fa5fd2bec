// Which version goes first in each pair of samples.

/** At random, so that nothing periodic favours one version, and balanced within each two pairs. */
function randomOrder(pairs: number): boolean[] {
  return Array.from({ length: Math.ceil(pairs / 2) }, () => Math.random() < 0.5)
    .flatMap((isOldFirst) => [isOldFirst, !isOldFirst])
    .slice(0, pairs);
}

/**
 * Gives, for each pair of a case's next round, whether the old version goes first. Rounds come in twos, the second the
 * opposite of the first. That balances rounds of one pair, and lets each version run last and have its outputs verified.
 */
export function pairOrders(): (pairs: number) => boolean[] {
  const waiting: boolean[][] = [];
  return (pairs) => {
    const second = waiting.pop();
    if (second) return second;
    const first = randomOrder(pairs);
    waiting.push(first.map((isOldFirst) => !isOldFirst));
    return first;
  };
}
