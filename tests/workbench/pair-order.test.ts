import { expect, test } from 'vitest';
import { pairOrders } from '../../app/workbench/schedule/pair-order.ts';

test.each([1, 2, 3, 4])('rounds of %i pairs are balanced in twos, and each pair takes either order', (pairs) => {
  const next = pairOrders();
  const blocks = Array.from({ length: 100 }, () => [next(pairs), next(pairs)]);
  for (const [first, second] of blocks) {
    expect([...first, ...second].filter(Boolean)).toHaveLength(pairs);
    expect(first.at(-1)).not.toBe(second.at(-1));
  }
  for (let pair = 0; pair < pairs; pair++) expect(new Set(blocks.map(([first]) => first[pair])).size).toBe(2);
});
