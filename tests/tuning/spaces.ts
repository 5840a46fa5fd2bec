import { Search } from '../../app/tuning/search.ts';

export const range = (count, first = 1) => Array.from({ length: count }, (_, at) => first + at);

/** Runs a search against a function of the parameters, which gives seconds or null. Gives the parameters tried. */
export function runSearch(space, strategy, seed, count, secondsOf, earlier = []) {
  const search = new Search(space, strategy, seed);
  const tried = [];
  while (tried.length < count) {
    const point = tried.length < earlier.length ? space.pointOf(earlier[tried.length]) : search.next();
    if (!point) break;
    const params = space.paramsOf(point);
    search.trials.add({ point, cost: secondsOf(params) });
    tried.push(params);
  }
  return tried;
}

export const distinct = (tried) => new Set(tried.map((params) => JSON.stringify(params))).size;
