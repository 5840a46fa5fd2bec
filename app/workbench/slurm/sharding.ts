import { sum } from '../../model/lists.ts';

/** Cuts `items` into `count` runs of about equal weight, in order and none empty. */
function cut<Item>(items: Item[], count: number, weightOf: (item: Item) => number): Item[][] {
  let left = sum(items, weightOf);
  let next = 0;
  return Array.from({ length: count }, (_, at) => {
    const [first, fair, last] = [next, left / (count - at), items.length - (count - at)];
    let weight = 0;
    while (next === first || (next <= last && weight + weightOf(items[next]) / 2 <= fair))
      weight += weightOf(items[next++]);
    left -= weight;
    return items.slice(first, next);
  });
}

/**
 * Shards of whole groups, since only cases in one shard are timed in the same rounds on the same device.
 * A group is split only where there are more shards than groups.
 */
export function shardsOf<Item>(groups: Item[][], wanted: number): Item[][] {
  const count = Math.min(wanted, groups.flat().length);
  if (count <= groups.length) return cut(groups, count, (group) => group.length).map((shard) => shard.flat());
  const pieces = groups.map(() => 1);
  for (let made = groups.length; made < count; made++) {
    const sizes = groups.map((group, at) => group.length / pieces[at]);
    pieces[sizes.indexOf(Math.max(...sizes))]++;
  }
  return groups.flatMap((group, at) => cut(group, pieces[at], () => 1));
}
