import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, vi } from 'vitest';
import { cpu } from '../support/devices.ts';

export const run = (program, args, options) => promisify(execFile)(program, args, { maxBuffer: 2 ** 26, ...options });

/** The environment of a user's own shell, without what `npm test` has added. */
export function userEnvironment(more) {
  const own = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$|WEIR_|NODE(_ENV)?$)/.test(name));
  // A copy outside the checkout cannot see a PoCL that was set up inside it.
  return { ...Object.fromEntries(own), OCL_ICD_FILENAMES: cpu.runtime.library ?? '', ...more };
}

export const SMALL_RUN = ['run', 'stream', '--quick', '--set', 'op=triad', '--set', 'n=4099', '--json'];

/** Some case must have been measured and checked, and none may have gone wrong. */
export function expectMeasured({ results }) {
  expect(results.filter(({ status }) => status !== 'ok' && status !== 'unsupported')).toEqual([]);
  expect(results.some(({ status, checked, seconds }) => status === 'ok' && checked && seconds.median > 0)).toBe(true);
}

export async function completeRunIn(page) {
  await page.waitForSelector('main');
  const call = async (...args) => {
    const reply = await page.evaluate(([name, payload]) => globalThis.weir.call(name, payload), args);
    expect(reply).toMatchObject({ ok: true });
    return reply.value;
  };
  const sweeps = [{ workload: 'stream', axes: { op: ['triad'], layout: ['buffer'], width: [4], n: [4099] } }];
  const id = await call('start', { sweeps, devices: [], quick: true });
  await vi.waitFor(async () => expect((await call('run', id)).state).toBe('finished'), {
    timeout: 90_000,
    interval: 250,
  });
  expectMeasured(await call('run', id));
}
