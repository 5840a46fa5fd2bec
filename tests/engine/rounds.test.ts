import { expect, test } from 'vitest';
import { project, run, TWICE } from '../experiment/support.ts';
import { weir } from '../support/cli.ts';
import { cpu, everyGpu, gpu } from '../support/devices.ts';
import { roundsOf } from './support.ts';

const SPEC = { global: 64, args: { a: { shape: 64 }, b: { shape: 64 } }, expect: { b: '2 * a[i]' } };
const IN_PLACE = '__kernel void k(__global float *b) { b[get_global_id(0)] += 1; }';
const IN_PLACE_SPEC = { global: 64, args: { b: { shape: 64, fill: 'index' } }, expect: { b: 'i + 1' } };

const settledBy = ({ method, batch, digest, samples }) => ({
  ...{ method, batch, digest },
  ...{ samplesPerRound: 2, sampleSeconds: samples[0] },
});

test.each([
  ['output', 'b[i] = 0', /wrong after the timed launches.*b\[7\]/],
  ['guard', 'b[-1] = 0', /wrong after the timed launches.*b\[-1\]/],
  ['input', '((__global float *)a)[i] = 0', /changed its input a/],
])('a later round verifies the %s', (_, bug, message) => {
  const takeRound = roundsOf(TWICE, SPEC);
  const settled = settledBy(takeRound());
  expect(takeRound({ settled }).samples).toHaveLength(2);
  const edit = (source) => source.replace(/\n}/, `\n  if (i == 7) ${bug};\n}`);
  expect(() => takeRound({ settled, edit })).toThrow(message);
});

test('a short kernel is held in batches, and each pass starts from the state that was checked', () => {
  // PoCL's queue runs in order as a GPU's does, so it can stand in for one.
  const takeRound = roundsOf(IN_PLACE, IN_PLACE_SPEC, { device: { ...cpu.device, kind: 'gpu' } });
  const settled = { method: 'held', batch: { passes: 8, launches: 1 }, samplesPerRound: 2, sampleSeconds: 1e-6 };
  expect(takeRound({ settled })).toMatchObject({ method: 'held', batch: settled.batch, samples: { length: 2 } });
  expect(() => takeRound({ settled, edit: (source) => source.replace('+= 1', '+= 2') })).toThrow(/after the timed/);
});

test.skipIf(!gpu)('held passes reuse a large output, unless the kernel then skips its work [gpu]', async () => {
  const source = `kernel void k(global float *o) {
    size_t i = get_global_id(0);
    float s = i;
    if (!SKIP || o[i] != 2) { for (int k = 0; k < 300; k++) s = s * 0.5f + 1; o[i] = s; } }`;
  const spec = { source: 'k.cl', defines: { SKIP: [0, 1] }, global: 2 ** 20, args: { o: { shape: 2 ** 20 } } };
  const file = project({ 'e.json': JSON.stringify({ ...spec, expect: { o: 2 } }), 'k.cl': source });
  const { json } = await weir(['run', file, '--quick', '--json', ...everyGpu]);
  for (const { params, seconds } of json.results) expect(seconds.batch.passes > 5).toBe(!params.SKIP);
});

test('energy is refused where no card can tell it', async () => {
  const { status, stderr } = await run(project({ 'k.cl': TWICE }), ['--energy']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/NVIDIA card's counter/)]);
});

test.skipIf(!gpu)('a short kernel is held, and the card is read in each round [gpu]', async () => {
  const file = project({ 'e.json': JSON.stringify({ source: 'k.cl', ...IN_PLACE_SPEC }), 'k.cl': IN_PLACE });
  const { json } = await weir(['run', file, '--quick', '--energy', '--json', ...everyGpu]);
  for (const { seconds, metrics } of json.results) {
    expect(seconds).toMatchObject({ method: 'held', readings: { length: seconds.rounds.length } });
    expect(metrics.joules).toBeGreaterThan(0);
  }
});
