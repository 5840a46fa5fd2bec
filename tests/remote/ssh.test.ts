import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { smallRun, startWeir, tempHome, weir } from '../support/cli.ts';
import { cpu } from '../support/devices.ts';
import { eventually, freePort, hasSshd, processesIn, startSshd, startWire, writeExperiment } from './servers.ts';

const statuses = ({ results }) => results.map(({ status }) => status);

describe.skipIf(!hasSshd)('SSH', () => {
  const home = tempHome();
  const remoteId = `${cpu.device.id}@lab`;
  let sshd, wire;

  beforeAll(async () => {
    sshd = await startSshd();
    wire = await startWire(sshd.port);
    const { status, stderr } = await weir(sshd.add('Lab', { port: wire.port }), { home });
    expect(stderr).toContain('Copying Weir to Lab');
    expect(status).toBe(0);
  });

  test("a host's devices follow the local ones, and are used only when named", async () => {
    const devices = (await weir(['devices', '--json'], { home })).json;
    expect(devices.filter(({ id }) => id.startsWith(cpu.device.id)).map(({ id, host }) => [id, host])).toEqual([
      [cpu.device.id, undefined],
      [remoteId, 'Lab'],
    ]);
    expect((await weir(['hosts', '--json'], { home })).json).toMatchObject([{ id: 'Lab', problem: null }]);
    const { json } = await weir([...smallRun(), '--json'], { home });
    expect(json.devices.filter(({ host }) => host)).toEqual([]);
  });

  test('an experiment runs there with its header and data, and its outputs come back', async () => {
    const [folder, outputs] = [tempHome(), tempHome()];
    const args = ['run', writeExperiment(folder), '--quick', '-d', remoteId, '--save-outputs', outputs, '--json'];
    const { status, json, stderr } = await weir(args, { home });
    expect(stderr).not.toContain('Copying Weir');
    expect(json.results).toMatchObject([0, 1].map(() => ({ status: 'ok', checked: true, device: { host: 'Lab' } })));
    expect(status).toBe(0);
    const saved = readFileSync(join(outputs, 'y.npy')).subarray(-16);
    expect([0, 4, 8, 12].map((at) => saved.readFloatLE(at))).toEqual([3, 6, 9, 12]);
    expect(readdirSync(join(sshd.workFolder, 'data'))).toHaveLength(2);
    expect(readdirSync(sshd.workFolder).filter((name) => name.startsWith('.'))).toEqual([]);

    const file = join(folder, 'run.weir');
    await weir(['export', json.id, '-o', file], { home });
    const elsewhere = { home: tempHome() };
    await weir(['import', file], elsewhere);
    expect((await weir(['show', json.id, '--json'], elsewhere)).json).toEqual(json);
  });

  test('a killed connection stops an endless kernel and keeps what arrived; the run then goes on', async () => {
    const file = writeExperiment(tempHome(), [0, 1]);
    const args = ['run', file, '--quick', '-d', remoteId, '--set', 'turn=0', '--timeout', '6', '--json'];
    const running = startWeir(args, { home });
    await eventually(() => expect(running.output.stderr).toContain('Checking stuck=1'));
    expect(processesIn(sshd.workFolder)).toHaveLength(2);
    wire.cut();
    const { status, json, stderr } = await running.done;
    expect([status, json.state, ...statuses(json)]).toEqual([1, 'interrupted', 'ok', 'cancelled']);
    expect(stderr).toMatch(/connection to Lab was lost[^]*weir resume/);
    await eventually(() => expect(processesIn(sshd.workFolder)).toEqual([]));

    const resumed = (await weir(['resume', json.id, '--json'], { home })).json;
    expect([resumed.id, resumed.state, ...statuses(resumed)]).toEqual([json.id, 'finished', 'ok', 'timed-out']);
    const { rounds, stopped } = resumed.results[0].seconds;
    expect([rounds[0]]).toEqual(json.results[0].seconds.rounds);
    expect(stopped).not.toBe('unfinished');
  });

  test.each([
    ['an unknown host key', { knownKey: null }, /host key of other is not known. Run "ssh -F/],
    ['a changed host key', { knownKey: 'other' }, /host key of other has changed/],
    ['a refused login', { identity: 'other' }, /refused the login.*ssh-copy-id/],
    ['a folder that cannot be made', { folder: '/dev/null/weir' }, /Cannot write on other.*--folder/],
  ])('%s is named, and no host is added', async (_, settings, message) => {
    const { status, stderr } = await weir(sshd.add('other', settings), { home });
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(readdirSync(join(home, 'hosts'))).toEqual(['lab.json']);
  });

  test('a closed port, another architecture and a full disk are named', async () => {
    const refusal = async (args) => (await weir(args, { home })).stderr;
    expect(await refusal(sshd.add('other', { port: await freePort() }))).toMatch(/Cannot reach other.*refused/);

    const programs = join(sshd.workFolder, '..', 'arm');
    mkdirSync(programs);
    writeFileSync(join(programs, 'uname'), '#!/bin/sh\necho Linux aarch64\n');
    chmodSync(join(programs, 'uname'), 0o755);
    const arm = await startSshd({ PATH: `${programs}:/usr/bin:/bin` });
    expect(await refusal(arm.add('other'))).toMatch(/other runs Linux aarch64.*--weir PATH/);

    const folder = tempHome();
    const full = [...sshd.add('other', { folder }), '--setup', 'ulimit -f 100; trap "" XFSZ'];
    expect(await refusal(full)).toMatch(/disk of other is full.*--folder/);
    await eventually(() => expect(readdirSync(folder)).toEqual([]));
  });

  test('a host that is down costs its own cases only', async () => {
    const own = { home: tempHome() };
    const record = JSON.parse(readFileSync(join(home, 'hosts', 'lab.json'), 'utf8'));
    record.settings.port = await freePort();
    mkdirSync(join(own.home, 'hosts'));
    writeFileSync(join(own.home, 'hosts', 'lab.json'), JSON.stringify(record));
    const { status, json, stderr } = await weir([...smallRun(), '-d', remoteId, '--json'], own);
    expect([status, json.state, ...statuses(json)]).toEqual([1, 'interrupted', 'ok', 'cancelled']);
    expect(stderr).toContain('Cannot reach Lab');
    expect((await weir(['hosts', '--json'], own)).json[0].problem).toContain('Cannot reach Lab');
    await weir(['hosts', 'remove', 'LAB'], own);
    expect((await weir(['hosts', 'list', '--json'], own)).json).toEqual([]);
  });
});

test.each([
  [['my host', 'me@127.0.0.1'], /"my host" cannot name a host/],
  [["it's", 'me@127.0.0.1'], /cannot name a host/],
  [['--', '-lab', 'me@127.0.0.1'], /cannot name a host/],
  [['--', 'lab', '-v'], /"-v" is no SSH destination/],
  [['lab', 'me@"a b"'], /is no SSH destination/],
  [['lab', 'me@127.0.0.1:22'], /give it as --port/],
])('hosts add %j is refused before ssh starts', async (args, message) => {
  const { status, stderr } = await weir(['hosts', 'add', ...args], { env: { WEIR_SSH: '/nonexistent/ssh' } });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
