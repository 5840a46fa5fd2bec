import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { median } from '../../app/analysis/statistics/statistics.ts';
import { Space } from '../../app/tuning/space.ts';
import { range, runSearch } from './spaces.ts';

const folder = join(import.meta.dirname, 'recordings');

/** A recording has a row for each allowed configuration, and no time where it failed. */
function readRecording(name) {
  const [header, ...rows] = parse(readFileSync(join(folder, name)), { comment: '#', cast: true });
  const axes = header.slice(0, -1);
  const keyOf = (params) => axes.map((id) => params[id]).join();
  const times = new Map(rows.map((row) => [row.slice(0, -1).join(), row.at(-1) || null]));
  const dimensions = axes.map((id, column) => ({ id, values: [...new Set(rows.map((row) => row[column]))] }));
  const space = new Space(dimensions, [{ axes, holds: (params) => times.has(keyOf(params)) }]);
  return {
    space,
    timeOf: (params) => times.get(keyOf(params)),
    best: Math.min(...[...times.values()].filter(Boolean)),
  };
}

test.each(readdirSync(folder).filter((name) => name.endsWith('.csv')))(
  'a tenth of %s gets the adaptive search within 5 percent of the best',
  (name) => {
    const { space, timeOf, best } = readRecording(name);
    expect(space.size).toBeGreaterThanOrEqual(1000);
    const budget = Math.floor(space.size / 10);
    const [adaptive, random] = ['adaptive', 'random'].map((strategy) => {
      const found = range(20).map((seed) => runSearch(space, strategy, seed, budget, timeOf).map(timeOf));
      const gaps = found.map((times) => 100 * (Math.min(...times.filter(Boolean)) / best - 1));
      const figures = `median ${median(gaps).toFixed(1)} % behind, worst ${Math.max(...gaps).toFixed(1)} %`;
      const close = gaps.filter((gap) => gap <= 5).length;
      console.log(`${name}, ${budget} of ${space.size}, ${strategy}: ${figures}, ${close} of 20 seeds within 5 %`);
      return median(gaps);
    });
    expect(adaptive).toBeLessThanOrEqual(5);
    expect(adaptive).toBeLessThan(random);
  },
);
