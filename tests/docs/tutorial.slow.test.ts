import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edited, KERNEL_FILE, tutorialBlocks } from '../../scripts/docs/tutorial.mjs';
import { checkout, tempHome } from '../support/cli.ts';
import { cpu, gpu } from '../support/devices.ts';

/** `weir` in the tutorial's commands: this checkout's, held to one device. */
const WEIR = `weir() {
  case $1 in run | explain | tune) set -- "$@" --device "$DEVICE" ;; esac
  "$NODE" "$CLI" "$@"
}`;

/** A quoted sentence that holds a measured time, or follows from one. */
const MEASURED = /\d [µm]s\b|winner/;

/** Follows the tutorial, and holds each command to its exit status and to the sentences quoted below it. */
function follow({ device }, varying) {
  const folder = tempHome();
  const kernel = join(folder, KERNEL_FILE);
  const CLI = join(checkout, 'dist', 'cli.js');
  const env = { ...process.env, WEIR_HOME: join(folder, 'data'), NODE: process.execPath, CLI, DEVICE: device.id };
  const printed = [];
  const steps = {
    c: (text) => writeFileSync(kernel, text),
    diff: (text) => writeFileSync(kernel, edited(readFileSync(kernel, 'utf8'), text)),
    sh(text) {
      for (const command of text.split('\n')) {
        const ran = spawnSync('sh', ['-c', `${WEIR}\n${command}`], { cwd: folder, env, encoding: 'utf8' });
        expect(ran.status, `${command}\n${ran.stderr}`).toBe(Number(/# exits with (\d)/.exec(command)?.[1] ?? 0));
        printed.push(ran.stdout);
      }
    },
    text(text) {
      const sentences = text.split(/\n\s*|(?<=\.) /).filter((said) => !varying.some((pattern) => pattern.test(said)));
      for (const sentence of sentences) expect(printed.at(-1)).toContain(sentence);
    },
  };
  for (const { lang, text } of tutorialBlocks()) steps[lang](text);

  expect(printed.join('\n')).toMatch(/Uncoalesced access.*Wrong now.*Same output.*The winner is L (auto|\d+x\d)/s);
  const report = readFileSync(join(folder, 'fade.html'), 'utf8');
  expect(report).toMatch(/Did the edit to fade help\?.*Same output.*row = get_global_id\(1\)/s);
}

test('the tutorial can be followed on a CPU', { timeout: 300_000 }, () => follow(cpu, [MEASURED]));

// The tutorial quotes a CPU's account of the strided read. A GPU's speaks of warps and sectors.
test.skipIf(!gpu)('[gpu] the tutorial can be followed on a GPU', { timeout: 300_000 }, () =>
  follow(gpu, [MEASURED, /in steps of|cache line/]),
);
