import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { heatColour } from '../../app/present/charts/palette.ts';
import { range } from '../analysis/runs.ts';
import { curves, slice } from '../report/figures.ts';
import { picturesOf } from './svg.ts';

const KINDS = ['bars', 'stacked', 'lines', 'heatmap', 'spread'];

/** `rows` are the series' values. Categories are named c0, c1 and so on, and series s0, s1. */
const chartOf = (kind, rows, changes = {}) => ({
  ...{ kind, title: 'Speed', categoryTitle: 'Size', seriesTitle: 'Type', valueTitle: 'Rate', unit: 'GB/s' },
  valueScale: 'linear',
  categories: rows[0].map((_, at) => ({ label: `c${at}` })),
  series: rows.map((values, row) => ({
    label: `s${row}`,
    points: values.map((value, category) => ({
      category,
      index: 0,
      interval: null,
      ...(value.value ? value : { value }),
    })),
  })),
  ...changes,
});
const draw = (...args) => picturesOf(chartOf(...args))[0];
const near = (value, wanted, pixels = 1) => expect(Math.abs(value - wanted)).toBeLessThanOrEqual(pixels);

describe('bars', () => {
  test.each([
    ['lying', [20, 40], 'width', 'left'],
    ['upright', [20, 40, 30, 30, 30], 'height', 'bottom'],
  ])('%s, one of twice the value is twice as long', (_, values, length, base) => {
    const { mark } = draw('bars', [values]);
    near(mark('c1')[length], 2 * mark('c0')[length]);
    expect(mark('c0')[length]).toBeGreaterThan(50);
    expect(mark('c1')[base]).toBe(mark('c0')[base]);
  });

  test('a bar ends at its tick, level with its label, and its whisker spans its interval', () => {
    const { mark, label, paths } = draw('bars', [[{ value: 40, interval: [30, 50] }, 55]]);
    const whisker = paths.find(({ stroke }) => stroke === 'var(--ink)');
    near(mark('c0').right, label('40').x);
    near(mark('c0').y, label('c0').y);
    near(whisker.left, label('30').x);
    near(whisker.right, label('50').x);
  });

  test.each([
    ['lying', [100], 'left', 'right', 1],
    ['upright', [100, 90, 80, 70], 'bottom', 'top', -1],
  ])('%s, a value stands at its bar, however wild the whisker', (_, others, base, end, way) => {
    for (const [value, interval] of [[12.3], [1.23], [61.7, [60, 1e6]], [61.7, [0, 1e6]], [1.23, [1, 1e6]]]) {
      const { mark, label } = draw('bars', [[{ value, interval }, ...others]]);
      const [bar, figure] = [mark('c0'), label(String(value))];
      expect(way * (figure[base] - bar[base])).toBeGreaterThan(0);
      expect(way * (figure[base] - bar[end])).toBeLessThan(12);
      near(way > 0 ? figure.y - bar.y : figure.x - bar.x, 0, 2);
    }
  });

  test('a wild interval does not flatten them', () => {
    const { mark, width } = draw('bars', [[{ value: 40, interval: [30, 1e6] }]]);
    expect(mark('c0').width).toBeGreaterThan(width / 2);
  });

  test('a tall chart comes in pieces that fit a page, on one scale', () => {
    const pictures = picturesOf(chartOf('bars', [range(100, (at) => 100 + at)]));
    const marks = pictures.flatMap(({ marks }) => marks);
    expect(pictures.length).toBeGreaterThan(1);
    for (const { height } of pictures) expect(height).toBeLessThan(900);
    expect(marks.map(({ title }) => title.split('\n')[0])).toEqual(range(100, (at) => `c${at}`));
    marks.forEach(({ width }, at) => near(width, (marks[0].width * (100 + at)) / 100, 2));
  });

  test('stacked pieces follow one another, with the total beside them', () => {
    const { mark, label } = draw('stacked', [[25], [75]], { categories: [{ label: 'c0', total: '3 ms' }] });
    const [first, second] = [mark('c0\ns0'), mark('c0\ns1')];
    near(second.left, first.right);
    near(second.width, 3 * first.width, 2);
    expect(label('3 ms').left).toBeGreaterThan(second.right);
  });
});

test('equal ratios are equal steps on both log axes of a line chart', () => {
  const categories = [1, 4, 16].map((position, at) => ({ label: `c${at}`, position }));
  const { marks, label } = draw('lines', [[1, 100, 10_000]], { categories, valueScale: 'log' });
  const [a, b, c] = marks;
  near(c.x - b.x, b.x - a.x);
  near(b.y - c.y, a.y - b.y);
  near(b.y, label('100').y);
  near(b.x, label('c1').x);
  expect(c.y).toBeLessThan(a.y);
});

test('a spread has a dot for each sample, and a band between the quartiles', () => {
  const { mark, label, paths } = draw('spread', [[{ value: 30, samples: [10, 20, 30, 40, 42] }]]);
  const dots = paths.find((path) => path['stroke-linecap'] === 'round');
  expect(dots.d.match(/M/g)).toHaveLength(5);
  near(dots.left, label('10').x);
  near(mark('c0').left, label('20').x);
  near(mark('c0').right, label('40').x);
});

describe('a heat map', () => {
  const rows = [
    [10, 20, 30],
    [40, 50, 100],
  ];

  test('reads like its table: the first row on top, the first column at the left', () => {
    const { marks, mark, label } = draw('heatmap', rows);
    const inOrder = marks.toSorted((a, b) => a.y - b.y || a.x - b.x);
    expect(inOrder.map(({ title }) => parseFloat(title.split(': ')[1]))).toEqual(rows.flat());
    near(mark('c2\ns1').x, label('c2').x);
    near(mark('c2\ns1').y, label('s1').y);
  });

  test('is coloured from zero, and its key shows each colour at its value', () => {
    const { mark, label, paths } = draw('heatmap', rows);
    expect(mark('c0\ns1').fill).toBe(heatColour(0.4));
    const key = paths.filter(({ fill, top }) => fill?.startsWith('#') && top > mark('c0\ns1').bottom);
    const [left, right] = [key[0].left, key.at(-1).right];
    expect([key[0].fill, key.at(-1).fill]).toEqual([heatColour(0), heatColour(1)]);
    near(label('0').x, left);
    near(label('40').x, left + 0.4 * (right - left));
  });

  test('writes once what neighbouring columns share', () => {
    const categories = [
      ['float', 'a'],
      ['float', 'b'],
      ['double', 'a'],
    ].map((parts, at) => ({ label: `c${at}`, parts }));
    const { mark, label, texts } = draw('heatmap', rows, { categories });
    expect(texts.filter(({ text }) => text === 'float')).toHaveLength(1);
    near(label('float').x, (mark('c0').x + mark('c1').x) / 2);
  });
});

test('a case on the roof of a roofline lies on that line', () => {
  const line = { label: 'memory', from: { x: 0.1, y: 1 }, to: { x: 10, y: 100 }, colour: null };
  const series = [{ label: 'fp32', colour: 0, points: [{ x: 1, y: 10, label: 'Case 1', reading: '' }] }];
  const [{ mark, paths }] = picturesOf({
    kind: 'roofline',
    device: 'D',
    x: [0.1, 100],
    y: [1, 1e3],
    lines: [line],
    series,
  });
  const roof = paths.find(({ stroke }) => stroke === 'var(--muted)');
  near(mark('Case 1').x, roof.x);
  near(mark('Case 1').y, roof.y);
});

test('the points of a roofline are named beside them, and no name covers another or a point', async () => {
  const spot = fc.record({ x: fc.constantFrom(0.25, 0.3, 2, 80), y: fc.integer({ min: 3, max: 900 }) });
  const check = (spots) => {
    const points = spots.map((each, at) => ({ ...each, label: `Case ${at} of float4`, reading: '' }));
    const series = [{ label: 'fp32', colour: 0, points }];
    const [{ marks, mark, texts }] = picturesOf({
      kind: 'roofline',
      device: 'D',
      x: [0.1, 100],
      y: [1, 1e3],
      lines: [],
      series,
    });
    const names = texts.filter(({ text }) => text.startsWith('Case '));
    // A crowd leaves some to their tooltips.
    expect(names.length).toBeGreaterThanOrEqual(Math.min(points.length, 2));
    for (const name of names) {
      const covers = (box) =>
        box.left < name.right && box.right > name.left && box.top < name.bottom && box.bottom > name.top;
      expect([...names, ...marks].filter(covers)).toEqual([name]);
      near(name.y, mark(name.text).y, 100);
      near(name.x, mark(name.text).x, name.width);
    }
  };
  await fc.assert(fc.property(fc.array(spot, { minLength: 1, maxLength: 20, size: 'max' }), check), {
    seed: 16,
    numRuns: 25,
  });
});

test('speed-ups start from a line at 1×, and reach as far either way for the same ratio', () => {
  const rows = [2, 0.5].map((value, at) => ({
    label: `c${at}`,
    value,
    interval: null,
    figure: `f${at}`,
    tone: 'good',
  }));
  const [{ mark, label, paths }] = picturesOf({ kind: 'speedups', title: '', rowTitle: '', valueTitle: 'Gain', rows });
  const [gain, loss] = [mark('c0'), mark('c1')];
  const line = paths.find(
    (path) => path['stroke-width'] === '1.5' && path.top <= gain.top && path.bottom >= loss.bottom,
  );
  for (const x of [gain.left, loss.right, line.x]) near(x, label('1×').x);
  near(gain.right, label('2×').x);
  near(gain.width, loss.width);
});

describe('a slice', () => {
  const side = (label, range) => ({ label, unit: 'm', range, count: 2 });
  const frameOf = (x, y) => picturesOf({ kind: 'frame', slice: slice({ x, y }), frame: 0, width: 430 }, 430)[0];

  test('keeps its shape, and its ticks lie on its picture', () => {
    const { images, label } = frameOf(side('x', [100, 500]), side('y', [0, 80]));
    const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((name) => Number(images[0][name]));
    near(width, 5 * height);
    near(label('100').x, x);
    near(label('500').x, x + width);
    near(label('80').y, y);
    near(label('0').y, y + height);
  });

  test.each([4.1, 5.5, 8.6])('a short axis to ±%d still has ticks to scale it by', (end) => {
    const { texts, images } = frameOf(side('x', [1000, 1100]), side('y', [-end, end]));
    expect(texts.filter(({ text, right }) => right < images[0].x && /^-?\d/.test(text)).length).toBeGreaterThan(1);
  });
});

test('every label and mark lies inside the picture', async () => {
  const label = fc.oneof(
    fc.stringMatching(/^[a-zA-Z0-9 ·^]{1,12}$/),
    fc.string({ minLength: 1, maxLength: 150, size: 'max' }),
  );
  const charts = fc.record({
    kind: fc.constantFrom(...KINDS),
    categories: fc.array(label, { minLength: 1, maxLength: 24, size: 'max' }),
    series: fc.array(label, { minLength: 1, maxLength: 10 }),
    magnitude: fc.constantFrom(1e-9, 1, 1e6),
    isLog: fc.boolean(),
  });
  const check = ({ kind, categories, series, magnitude, isLog }) => {
    const pointAt = (at) => ({ value: magnitude * 10 ** (at % 3), interval: [magnitude / 2, magnitude * 1e4] });
    const rows = series.map((_, row) =>
      categories.map((_, at) => (kind === 'stacked' ? 100 / series.length : pointAt(row + at))),
    );
    const chart = chartOf(kind, rows, {
      valueTitle: 'Arithmetic (GFLOP/s or GIOP/s), higher is better',
      valueScale: isLog && kind !== 'bars' ? 'log' : 'linear',
      categories: categories.map((label) => ({ label, total: '123 µs' })),
    });
    chart.series.forEach((each, at) => (each.label = series[at]));
    const pictures = picturesOf(chart);
    expect(pictures.flatMap(({ marks }) => marks)).toHaveLength(categories.length * series.length);
    for (const { source, texts, paths, width, height } of pictures) {
      const isInside = ({ left, right, top, bottom }) => Math.min(left, top, width - right, height - bottom) >= -1;
      expect([...texts, ...paths].filter((box) => !isInside(box))).toEqual([]);
      expect(source).not.toMatch(/="[^"]*(NaN|Infinity|undefined)/);
    }
  };
  await fc.assert(fc.property(charts, check), { seed: 15, numRuns: 30 });
});

test.each(['</text><script>x</script>', '"><image href=//x>', '__proto__', 'a & b'])('%s stays text', (text) => {
  const named = { title: text, categoryTitle: text, seriesTitle: text, valueTitle: text, unit: text };
  const charts = KINDS.map((kind) => {
    const chart = chartOf(kind, [[1], [2]], { ...named, categories: [{ label: text, total: text }] });
    return { ...chart, series: chart.series.map((each) => ({ ...each, label: text })) };
  });
  const y = { label: text, unit: '' };
  for (const { source, label } of [...charts, curves({ title: text, y })].flatMap((chart) => picturesOf(chart))) {
    const tags = new Set([...source.matchAll(/<(\w+)/g)].map(([, name]) => name));
    expect(['svg', 'g', 'title', 'path', 'text']).toEqual(expect.arrayContaining([...tags]));
    expect(label(text) ?? label(text.slice(0, 22))).toBeDefined();
  }
});

test.each(KINDS.filter((kind) => kind !== 'heatmap'))('%s take every colour from the style sheet', (kind) => {
  const colours = draw(kind, [
    [1, 2],
    [3, 4],
  ]).source.match(/(?<=(fill|stroke)=")[^"]+/g);
  expect(colours).toContain('var(--s1)');
  expect(colours.filter((colour) => !colour.startsWith('var(--'))).toEqual([]);
});
