import { describe, expect, test } from 'vitest';
import { InputError } from '../../app/model/errors.ts';
import { reproduceCommands } from '../../app/model/reproduce.ts';
import { surveyPart } from '../../app/model/workloads/survey.ts';
import { reportCardsOf } from '../../app/present/card/report-card.ts';
import { htmlReport } from '../../app/report/html/document.ts';
import { markdownReport } from '../../app/report/markdown.ts';
import { expandRequest } from '../../app/workbench/schedule/survey.ts';
import { workloads } from '../../app/workloads/index.ts';
import { withStudies } from '../../app/workloads/studies.ts';
import { plannedRun } from './planned-run.ts';
import { device, makeRun } from './runs.ts';

const request = { sweeps: [{ workload: 'survey', axes: {} }], devices: [] };
const figure = (card, label) => card.figures.find((each) => each.label === label);
const answer = (card, workload) => card.answers.find((each) => each.workload === workload).text;

describe('the request', () => {
  test('is a quick run of every built-in workload', () => {
    const expanded = expandRequest(request);
    expect(new Set(expanded.sweeps.map(({ workload }) => workload))).toEqual(
      new Set(workloads.map(({ info }) => info.id)),
    );
    expect(expanded).toMatchObject({ quick: true, label: 'Device survey' });
    expect(expandRequest(expanded)).toEqual(expanded);
    expect(expandRequest({ ...request, label: 'Mine' }).label).toBe('Mine');
  });

  test('takes no axes, and names a workload that does', () => {
    const expand = () => expandRequest({ ...request, sweeps: [{ workload: 'survey', axes: { stride: [2] } }] });
    expect(expand).toThrow(InputError);
    expect(expand).toThrow('weir run access --set stride=');
  });

  test("leaves a user's experiment of the same name alone", () => {
    const sweeps = [{ workload: 'survey', file: '/kernels/survey.yaml', axes: {} }];
    expect(expandRequest({ ...request, sweeps }).sweeps).toEqual(sweeps);
  });
});

describe('the report card', () => {
  const devices = [device('a'), device('b', '<b>Card</b> | *B*')];
  function outcome({ test, method }, workload, deviceId) {
    if (deviceId === 'b' && test === 'fp64') return 'unsupported';
    if (deviceId === 'b' && workload === 'fft') return 'wrong';
    return (deviceId === 'a' ? 1e-3 : 1e-2) * ({ cache: 0.1, triad: 0.5 }[test] ?? 1) * (method === 'separate' ? 3 : 1);
  }
  const run = plannedRun(request, outcome, { devices });
  const [first, second] = reportCardsOf(run);

  test("has each device's own figures, and never takes cache for memory", () => {
    expect([first, second].map((card) => figure(card, 'Memory').value)).toEqual(['2,000', '200']);
    expect(figure(first, 'Launch')).toMatchObject({ value: '1.00', unit: 'ms' });
    expect(first.figures.filter(({ value }) => value === '–')).toEqual([]);
    expect(figure(second, 'Double precision')).toMatchObject({ value: '–', detail: 'not supported' });
  });

  test('answers every question', () => {
    expect(new Set(first.answers.map(({ workload }) => workload)).size).toBe(workloads.length);
    expect(first.answers.filter(({ text }) => text.startsWith('No answer'))).toEqual([]);
    expect(answer(first, 'bec')).toBe('Use fused kernels. Separate kernels are 3 times slower.');
  });

  test('says how noisy a figure is', () => {
    const [noisy] = reportCardsOf(plannedRun(request, () => 1e-3, { noise: 0.5 }));
    expect(figure(noisy, 'Memory').uncertainty).toMatch(/^±\d{2,} %$/);
    expect(figure(second, 'FFT').uncertainty).toBe('');
  });

  test('answers each part of a question', () => {
    const parts = (workload) =>
      first.answers.find((each) => each.workload === workload).figures.map(({ label }) => label);
    expect(parts('stream')).toEqual(['An image', 'float4', '2-D indexing']);
    expect(parts('pipeline')).toEqual(['Waiting once a batch', 'A round trip through the host']);
    expect(answer(first, 'offload')).toMatch(/does not pay at any size.* copies included/);
    expect(answer(first, 'pipeline')).toContain('(scaled from 200)');
  });

  test('marks the figures that rest on a warning, and says whose it is', () => {
    const results = run.results.map((each) => (each.workload === 'bec' ? { ...each, warnings: ['Hot.'] } : each));
    const [card] = reportCardsOf(withStudies({ ...run, results }));
    const marked = [...card.figures, ...card.answers.flatMap(({ figures }) => figures)].filter(({ detail }) =>
      detail.includes('(with a warning)'),
    );
    expect(marked.map(({ label }) => label)).toEqual(['Condensate', 'Fused kernels']);
    expect(card.cautions).toEqual([expect.stringMatching(/^Warning for .* bec cases: Hot\.$/)]);
  });

  test('is repeated by its name, and a workload of it by its own sweeps', () => {
    const commandsOf = (workload) => reproduceCommands({ request: surveyPart(run.request, workload) });
    expect(commandsOf()).toEqual([expect.stringMatching(/^weir run survey( --device \w+)* --quick$/)]);
    expect(commandsOf('peak')).toEqual([expect.stringMatching(/^weir run peak .*--quick$/)]);
  });

  test('shows a failure, and no figure for it', () => {
    expect([first.hasFailures, second.hasFailures]).toEqual([false, true]);
    expect(second.cautions.join()).toContain('of fft failed');
    expect(answer(second, 'fft')).toBe('No answer. It broke.');
    expect(figure(second, 'FFT').value).toBe('–');
  });

  test('claims nothing while the survey runs, or after it was cancelled early', () => {
    const textsOf = (changes) =>
      new Set(reportCardsOf(withStudies({ ...run, ...changes }))[0].answers.map(({ text }) => text));
    expect(textsOf({ state: 'running' })).toEqual(new Set(['Measuring…']));
    expect(textsOf({ state: 'cancelled', results: [] })).toEqual(
      new Set(['No answer: too few of its cases were measured.']),
    );
  });

  test('is in the reports, where names stay text', () => {
    const html = htmlReport([run]);
    expect(html.match(/<section class="report-card">/g)).toHaveLength(2);
    expect(html).not.toContain('<b>Card</b>');
    expect(markdownReport([run], null)).toContain('## Report card: \\<b\\>Card\\</b\\> \\| \\*B\\*');
  });

  test('is for surveys alone', () => expect(reportCardsOf(makeRun())).toEqual([]));
});
