import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BuildProcess } from '../../app/workbench/compile/build-process.ts';
import { cpu } from '../support/devices.ts';

const SOUND = '__kernel void k(__global float *x) { *x = 1; }';
const ENDLESS = `#define A0\n${Array.from({ length: 60 }, (_, at) => `#define A${at + 1} A${at} A${at}\n`).join('')}A60\n`;

test.skipIf(process.platform !== 'linux')(
  'the process goes when a run starts, when it hangs and when it is idle',
  async () => {
    const children = () => readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g) ?? [];
    const before = children();
    const own = () => expect.poll(() => children().filter((id) => !before.includes(id)).length, { timeout: 20_000 });
    const { signal } = new AbortController();
    let isMeasuring = false;

    const impatient = new BuildProcess(() => isMeasuring, { timeoutSeconds: 1 });
    const hung = impatient.build(cpu, { source: ENDLESS, options: [] }, signal);
    await sleep(0);
    isMeasuring = true;
    await own().toBe(0);
    expect(await Promise.race([hung, sleep(100, 'waiting')])).toBe('waiting');
    isMeasuring = false;
    expect(await hung).toMatchObject({ isUnfinished: true, failure: expect.stringContaining('after 1 s') });

    await new BuildProcess(() => false, { idleSeconds: 0.3 }).build(cpu, { source: SOUND, options: [] }, signal);
    await own().toBe(1);
    await own().toBe(0);
  },
);
