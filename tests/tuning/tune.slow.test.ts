import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { smallRun, startWeir, tempHome, weir, weirWithPrologue } from '../support/cli.ts';
import { distinct } from './spaces.ts';

const tune = (axes, ...flags) => ['tune', ...smallRun(axes).slice(1), '--finalists', '2', ...flags];
const paramsOf = ({ results }) => results.map(({ params }) => params);

describe('a tuning whose variants crash, do not build, are wrong or are slow', async () => {
  const home = tempHome();
  const root = weirWithPrologue(`
    #if ITEMS == 2
      #error no such variant
    #elif ITEMS == 3
      *(volatile __global int *)(get_global_id(0) + 16) = 0;
    #elif ITEMS == 4
      return;
    #elif ITEMS == 5
      for (volatile int wait = 0; wait < 20000; wait++);
    #endif`);
  const { status, json: run } = await weir(tune({ items: '1,2,3,4,5', group: 16 }, '--json'), { home, root });
  const [race] = run.tuning.races;

  test('keeps each failure as a result, drops the slow one and names the winner', () => {
    expect(run.results.map((result) => result.status)).toEqual(['ok', 'build-failed', 'crashed', 'wrong', 'ok']);
    expect([status, run.state, race.searchEnded]).toEqual([1, 'finished', 'exhausted']);
    expect(run.results[4].seconds.rounds).toHaveLength(1);
    expect(race.winner).toMatchObject({ variant: { items: 1 }, isProvisional: false, launches: [{ local: [16] }] });
    expect(race.winner.flags).toContain('-DITEMS=1');
    expect(race.winner.result.seconds.rounds.length).toBeGreaterThanOrEqual(5);
  });

  test('is an ordinary run: it is reported, exported and imported with its winner', async () => {
    await weir(['report', 'latest', '-o', 'report.md'], { home });
    expect(readFileSync(join(home, 'report.md'), 'utf8')).toMatch(
      /The winner is [\w -]*1\b.*weir tune stream.*--seed 1/s,
    );
    await weir(['export', 'latest', '-o', 'run.weir'], { home });
    const other = tempHome();
    await weir(['import', join(home, 'run.weir')], { home: other });
    expect((await weir(['show', 'latest', '--json'], { home: other })).json).toEqual(run);
    expect((await weir(['show', 'latest'], { home: other })).stdout).toMatch(
      /Launch sizes\nmap\w*: global \{1024\}, local \{16\}/,
    );

    const file = JSON.parse(readFileSync(join(home, 'run.weir'), 'utf8'));
    file.runs[0].races[0].finalists[0].index = 99;
    writeFileSync(join(home, 'bad.weir'), JSON.stringify(file));
    expect((await weir(['import', 'bad.weir'], { home })).stderr).toContain(
      'a search names a result that the run lacks',
    );
  });

  test('is exported as T4, in milliseconds', async () => {
    await weir(['export', 'latest', '-o', 'out.t4.json'], { home });
    const { schema_version, metadata, results } = JSON.parse(readFileSync(join(home, 'out.t4.json'), 'utf8'));
    expect([schema_version, metadata.timeunit]).toEqual(['1.0.0', 'milliseconds']);
    expect(results.map(({ invalidity }) => invalidity)).toEqual([
      'correct',
      'compile',
      'runtime',
      'correctness',
      'correct',
    ]);
    expect(results.map(({ correctness }) => correctness)).toEqual([1, 0, 0, 0, 1]);
    expect(results.map(({ configuration }) => configuration)).toEqual(paramsOf(run));
    expect(results[0].measurements[0].value / run.results[0].seconds.median).toBeCloseTo(1000);
    expect(results[0].times.runtimes).toHaveLength(run.results[0].seconds.sampleCount);
  });
});

test('Ctrl-C, kill -9 and a larger budget each go on where it stopped, measuring nothing twice', async () => {
  const home = tempHome();
  const axes = { group: '8,16,32,64', width: '2,4' };
  const stopAt = async (args, mark, signal) => {
    const { child, output, done } = startWeir(args, { home });
    await vi.waitFor(() => expect(output.stderr).toContain(mark), { timeout: 30_000, interval: 2 });
    child.kill(signal);
    await done;
    return (await weir(['show', 'latest', '--json'], { home })).json;
  };
  const cancelled = await stopAt(tune(axes, '--search', 'random', '--cases', '7'), 'Case 2', 'SIGINT');
  expect([cancelled.state, cancelled.tuning.races[0].winner.isProvisional]).toEqual(['cancelled', true]);

  const edited = await weir(['tune', '--resume', 'latest'], { home, root: weirWithPrologue('// edited') });
  expect([edited.status, edited.stderr]).toEqual([2, expect.stringContaining('the source or the build options')]);

  const killed = await stopAt(['tune', '--resume', 'latest'], 'Case 5', 'SIGKILL');
  expect(killed.state).toBe('interrupted');
  expect(killed.results[0]).toEqual(cancelled.results[0]);

  const { status, json: done } = await weir(['tune', '--resume', 'latest', '--json'], { home });
  const [race] = done.tuning.races;
  expect([status, done.id, done.state, race.counts]).toEqual([0, cancelled.id, 'finished', { ok: 7 }]);
  for (const before of killed.results.filter(({ seconds }) => seconds)) {
    const finalist = race.finalists.find(({ result }) => result.index === before.index);
    if (finalist) expect(finalist.searchSeconds).toBe(before.seconds.median);
    else expect(done.results[before.index]).toEqual(before);
  }

  expect((await weir(['tune', '--resume', 'latest'], { home })).stderr).toContain('has finished');
  const { json: longer } = await weir(['tune', '--resume', 'latest', '--cases', '20', '--json'], { home });
  expect([distinct(paramsOf(longer)), longer.caseCount, longer.races[0].searchEnded]).toEqual([8, 8, 'exhausted']);
  expect(paramsOf(longer).slice(0, 7)).toEqual(paramsOf(done));
});

test('each problem is a search of its own, and a spent time budget still gives it a winner', async () => {
  const { stderr, json } = await weir(tune({ n: '4096,8192', group: '16,32,64' }, '--time', '0.001', '--json'));
  expect(stderr).toContain('each n has its own budget and winner, in 2 searches');
  const rows = json.tuning.races.map((race) => [race.title, race.tried, race.searchEnded, race.winner.result.params.n]);
  expect(rows).toEqual([
    ['n=4096', 1, 'time', 4096],
    ['n=8192', 1, 'time', 8192],
  ]);
});

test.each([
  [['tune'], 'Name a workload'],
  [['tune', 'stream', '--search', 'adaptiv'], 'Did you mean "adaptive"?'],
  [['tune', 'stream', '--time', 'soon'], 'such as 90, 90s, 5min'],
  [['tune', 'stream', '--cases', '0'], 'from 1 to 10000'],
  [['tune', '--resume', 'latest', '--seed', '2'], 'cannot be used with'],
])('%j is bad input', async (args, message) => {
  expect(await weir(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
