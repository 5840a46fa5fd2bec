import { expect, test } from 'vitest';
import { buildChart } from '../../app/present/charts/chart.ts';
import { chartOptions, suggestChart } from '../../app/present/charts/choice.ts';
import { heatColour, heatTextColour } from '../../app/present/charts/palette.ts';
import { picturesOf } from '../charts/svg.ts';
import { blur, device, LARGE_AXES, makeRun, range } from './runs.ts';

const resultsOf = (axes, more = {}) => makeRun({ axes, ...more }).results;
const twins = [device('a', 'Twin'), device('b', 'Twin')];
const chartOf = (results, choice, samples) => buildChart({ devices: twins }, blur, results, choice, samples);
const suggested = (results) => chartOf(results, suggestChart(blur, results));

test('a few variants make bars, labelled by every axis that varies', () => {
  const axes = { type: ['float', 'double'], memory: ['texture', 'global'], fetch: ['vector', 'scalar'] };
  const chart = suggested(resultsOf(axes));
  expect(chart).toMatchObject({ kind: 'bars', valueTitle: 'Throughput (Mpx/s), higher is better' });
  expect(chart.categories.map(({ label }) => label)).toEqual(['global · scalar', 'global · vector', 'texture']);
  expect(chart.series.map(({ label }) => label)).toEqual(['float', 'double']);
});

test('three sizes make lines over their positions', () => {
  const chart = suggested(resultsOf({ n: [2 ** 20, 100, 2 ** 14], tile: [1, 2] }));
  expect(chart).toMatchObject({ kind: 'lines', valueScale: 'log' });
  expect(chart.categories).toMatchObject([
    { label: '100', position: 100 },
    { label: '2^14', position: 2 ** 14 },
    { label: '2^20', position: 2 ** 20 },
  ]);
});

test('hundreds of cases make a heat map of readable shape', () => {
  const chart = suggested(resultsOf(LARGE_AXES));
  expect(chart.kind).toBe('heatmap');
  expect(chart.categories.length).toBeLessThanOrEqual(16);
  expect(chart.series.length).toBeLessThanOrEqual(48);
});

test('every choice shows each timed result once, in a place of its own', () => {
  const axes = { n: [1, 2], memory: ['global', 'local'], fetch: ['scalar', 'vector'], tile: [1, 2] };
  const outcome = ({ n, tile }) => (n + tile === 4 ? { status: 'wrong' } : 1e-3);
  const results = resultsOf(axes, { devices: twins, outcome });
  const timed = results.filter(({ seconds }) => seconds).map(({ index }) => index);
  const { kinds, dimensions } = chartOptions(blur, results);
  const ids = [...dimensions.map(({ id }) => id), 'gone'];
  expect(kinds).toHaveLength(4);
  for (const choice of kinds.flatMap((kind) =>
    ids.flatMap((x) => [null, ...ids].map((series) => ({ kind, x, series }))),
  )) {
    const { series, categories } = chartOf(results, { ...choice, metric: 'mpixels' });
    const places = series.flatMap(({ label, points }) =>
      points.map((point) => `${label}|${categories[point.category].label}`),
    );
    const drawn = series.flatMap(({ points }) => points.map(({ index }) => index)).sort((a, b) => a - b);
    expect(drawn).toEqual(timed);
    expect(new Set(places).size).toBe(drawn.length);
  }
});

test('a heat map has no cell for a case that never ran', () => {
  const outcome = ({ fetch }) => (fetch === 'vector' ? { status: 'wrong' } : 1e-3);
  const results = resultsOf({ memory: ['global', 'local', 'texture'], fetch: ['scalar', 'vector'] }, { outcome });
  const [{ marks }] = picturesOf(
    chartOf(results, { kind: 'heatmap', x: 'memory', series: 'fetch', metric: 'mpixels' }),
  );
  const cells = Object.fromEntries(marks.map((mark) => [mark.title.split('\n')[0], mark]));
  expect([marks.length, Object.keys(cells).sort()]).toEqual([3, ['global', 'local', 'texture']]);
  // These two have no way of fetching, so they are not in the row of one.
  expect(cells.local.y).toBe(cells.texture.y);
  expect(cells.local.y).not.toBe(cells.global.y);
});

test("a chart's subject names its devices and the problem that its cases share, and its title the unit", () => {
  const devices = [device('a', 'pthread-znver3-AMD EPYC 7B13 64-Core Processor', '3.1+debian'), device('b')];
  const run = makeRun({ devices, axes: { n: [1000, 2 ** 20], tile: [1, 2] } });
  const chartFor = (results, metric) => buildChart(run, blur, results, { ...suggestChart(blur, results), metric });
  expect(chartFor(run.results, 'mpixels')).toMatchObject({
    title: 'Blur: Throughput (Mpx/s)',
    subject: 'AMD EPYC 7B13 (PoCL 3.1) and Card B · Precision float',
  });
  expect(chartFor(run.results.slice(-2), 'seconds')).toMatchObject({
    title: 'Blur: Time (ms)',
    subject: 'Card B · Precision float · Pixels 2^20',
  });
});

test('a legend names a file by the shortest end that tells it apart', () => {
  const axis = { id: 'map', label: 'Map', role: 'problem', kind: 'file', choices: [] };
  const paths = ['/data/new/trap.npy', '/data/old/trap.npy', '/data/old/well.npy'];
  const results = paths.map((map, index) => ({ ...resultsOf({})[0], index, params: { map } }));
  const choice = { kind: 'bars', x: 'device', series: 'map', metric: 'mpixels' };
  const { series } = buildChart(makeRun(), { ...blur, axes: [axis] }, results, choice);
  expect(series.map(({ label }) => label)).toEqual(['new/trap.npy', 'old/trap.npy', 'well.npy']);
});

test('samples are given in the unit of the axis', () => {
  const results = resultsOf({});
  const spread = (metric) =>
    chartOf(results, { kind: 'spread', x: 'device', series: null, metric }, { 0: [2e-3, 5e-4] });
  expect(spread('seconds')).toMatchObject({ unit: 'ms', series: [{ points: [{ value: 1, samples: [0.5, 2] }] }] });
  expect(spread('mpixels').series[0].points[0].samples).toEqual([0.5, 2]);
});

test('no results make an empty chart', () => {
  expect(suggested([])).toMatchObject({ series: [], categories: [] });
  expect(chartOptions(blur, []).dimensions).toMatchObject([{ id: 'device', label: 'Device' }]);
});

test('figures can be read on every colour of a heat map', () => {
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
      const channel = parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16) / 255;
      return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  for (const fraction of range(101, (at) => at / 100)) {
    const [back, text] = [heatColour(fraction), heatTextColour(fraction)].map(luminance);
    expect(Math.max(back / text, text / back), `at ${fraction}`).toBeGreaterThanOrEqual(4.5);
  }
});
