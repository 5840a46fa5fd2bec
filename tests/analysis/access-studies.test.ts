import { describe, expect, test } from 'vitest';
import { findingsOf } from '../../app/present/findings.ts';
import { studySections } from '../../app/present/studies/index.ts';
import { withStudies } from '../../app/workloads/studies.ts';
import { plannedRun } from './planned-run.ts';
import { device } from './runs.ts';

const textsOf = (run) => findingsOf(run).map(({ text }) => text);

describe('access', () => {
  const runWith = (time, axes = {}, more = {}) =>
    plannedRun({ sweeps: [{ workload: 'access', axes }], quick: true }, time, more);

  test('a device on which nothing matters', () => {
    expect(textsOf(runWith(() => 1e-3))).toEqual([
      'Against a gather, a scatter with sorted indices costs nothing, and one with shuffled indices costs nothing.',
      'Images tie with buffers at transpose. No other pattern was tried in an image.',
      'Bandwidth shows no fall from 1,000 GB/s at stride 1 up to stride 32.',
      expect.stringContaining('For transpose, 2-D does not help'),
    ]);
  });

  test('scatter is judged against the gather with the same indices', () => {
    const time = ({ pattern, order }) => (order === 'shuffled' ? (pattern === 'scatter' ? 12e-3 : 4e-3) : 1e-3);
    expect(textsOf(runWith(time))[0]).toBe(
      'Against a gather, a scatter with sorted indices costs nothing, and one with shuffled indices takes 3.00× as long. ' +
        'Shuffling makes a scatter take 12.0× as long.',
    );
  });

  test('an image is judged against rows, and a win against tiles too', () => {
    const time =
      (image) =>
      ({ layout }) =>
        ({ image2d: image, tiled: 2e-3 })[layout] ?? 8e-3;
    expect(textsOf(runWith(time(1e-3)))[1]).toBe(
      'Images beat buffers at transpose (8.00× as fast). No other pattern was tried in an image.',
    );
    expect(textsOf(runWith(time(2e-3)))[1]).toMatch(/\(4.00× as fast\)\. A tiled buffer does as well at transpose\./);
    expect(textsOf(runWith(time(16e-3)))[1]).toBe(
      'Images lose to buffers at transpose (0.50× as fast). No other pattern was tried in an image.',
    );
  });

  test('the first stride that costs is named', () => {
    const time = ({ stride = 1 }) => Math.max(1, stride / 4) * 1e-3;
    expect(textsOf(runWith(time))[2]).toMatch(
      'Bandwidth first falls at stride 8, to 50 % of the 1,000 GB/s at stride 1. It is down to 13 % at stride 32.',
    );
  });

  test.each([
    ['helps through the threads:', ({ group }) => group === '16x16'],
    ['helps through the data:', ({ layout }) => layout === 'tiled'],
    [
      'helps through both, but more through the threads:',
      ({ layout, group }) => (group === '16x16' ? 1 : layout === 'tiled' ? 0.5 : 0),
    ],
    ['helps through threads and data together:', ({ layout, group }) => layout === 'tiled' && group === '16x16'],
  ])('2-D %s', (verdict, isFast) => {
    expect(textsOf(runWith((params) => (2 - isFast(params)) * 1e-3))[3]).toContain(verdict);
  });

  test('noise supports no claim', () => {
    const run = runWith(
      ({ pattern, stride = 0 }) => (pattern === 'scatter' || stride > 1 ? 1.1e-3 : 1e-3),
      {},
      { noise: 0.4 },
    );
    expect(findingsOf(run).map(({ kind }) => kind)).toEqual(Array(4).fill('unclear'));
  });

  test('nor do too few rounds', () => {
    const run = runWith(() => 1e-3);
    for (const { seconds } of run.results) seconds.rounds.length = 1;
    expect(textsOf(withStudies(run))).toEqual([]);
  });

  test('each device gets its own four answers and charts', () => {
    const run = runWith(() => 1e-3, {}, { devices: [device('a'), device('b')] });
    expect(textsOf(run).filter((text) => text.startsWith('On Card B, '))).toHaveLength(4);
    const charts = studySections(run, run.workloads[0]).filter(({ title }) => title.endsWith('on Card B'));
    expect(charts.map(({ chart }) => chart.series.map(({ label }) => label))).toEqual([
      ['gather', 'scatter'],
      ['buffer', 'image'],
      ['Bandwidth'],
      ['16x16', '256'],
    ]);
  });

  test('cases that answer none of its questions are still ranked', () => {
    const run = runWith(({ layout }) => (layout === 'tiled' ? 1e-3 : 2e-3), {
      pattern: ['random'],
      layout: ['buffer', 'tiled'],
      group: [256],
    });
    expect(textsOf(run)).toEqual([expect.stringContaining('The fastest variant is layout=tiled')]);
  });
});

describe('address-spaces', () => {
  const runWith = (time) => plannedRun({ sweeps: [{ workload: 'address-spaces', axes: {} }], quick: true }, time);

  test('gives the price of each way', () => {
    const time = ({ method, space }) => (method === 'private' ? 4e-3 : 1e-3) * (space === 'local' ? 0.5 : 1);
    expect(textsOf(runWith(time))).toEqual([
      expect.stringMatching(/private memory takes 4.00× as long and a generic pointer is as fast\.$/),
      'Against a table in global memory, a local one is 2.00× as fast and a constant one is as fast.',
    ]);
  });

  test('says where the generic address space is missing', () => {
    const [first] = textsOf(runWith(({ method }) => (method === 'generic' ? 'unsupported' : 1e-3)));
    expect(first).toMatch(/private memory is as fast\. This device has no generic address space\.$/);
  });
});
