import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { printedWord, shellQuote } from '../../app/model/command-line.ts';
import { findOnPath } from '../../setup/places.mjs';
import { tempHome, weir } from '../support/cli.ts';

const COMMON = ['n=2^20', 'op=copy,dot', 'y=2 * x[i % 4]', 'sgemm<64, 8>', 'C:\\My kernels\\k.cl', "it's", 'latest~1'];
const ODD = ['-DX=1.5', '-Ia:b', '@lab', 'gpu@lab', '--sbatch=--time=1:00', 'a&b|c', '1e6', '0x10', '007', 'é', '#1'];
const SHARED = `ab1 '*?~#={},.:;-@^&|<>()[]`;

const sample = (characters, numRuns = 300) =>
  fc.sample(fc.string({ unit: fc.constantFrom(...characters), minLength: 1 }), { seed: 1, numRuns });
const forWindows = (word) => printedWord(word, true);
const forPosix = (word) => printedWord(word, false);

const readBySh = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\0' ${line}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

/** cmd.exe's carets and operators, then the splitting that Microsoft documents for C programs. */
function readByCmd(line) {
  const passed = line.replace(/"[^"]*"|\^(.)|[&|<>].*/g, (all, escaped) => escaped ?? (all[0] === '"' ? all : ''));
  const words = [''];
  let isQuoted = false;
  for (let at = 0; at < passed.length; at++) {
    const [, slashes] = /^(\\*)"/.exec(passed.slice(at)) ?? [];
    if (slashes !== undefined) {
      at += slashes.length;
      const isLiteral = slashes.length % 2 === 1 || (isQuoted && passed[at + 1] === '"' && ++at);
      words[words.length - 1] += slashes.slice(0, slashes.length >> 1) + (isLiteral ? '"' : '');
      if (!isLiteral) isQuoted = !isQuoted;
    } else if (passed[at] === ' ' && !isQuoted) words.push('');
    else words[words.length - 1] += passed[at];
  }
  return words;
}

/** Through a script that passes on `$args`, as the one that npm installs for `weir` does. */
function readByPowerShell(line) {
  const folder = tempHome();
  writeFileSync(join(folder, 'echo.cjs'), 'console.log(JSON.stringify(process.argv.slice(2)))');
  writeFileSync(join(folder, 'weir.ps1'), '& $env:NODE echo.cjs $args');
  writeFileSync(join(folder, 'typed.ps1'), `./weir.ps1 ${line}`);
  const env = { ...process.env, NODE: process.execPath, POWERSHELL_TELEMETRY_OPTOUT: '1' };
  return JSON.parse(execFileSync('pwsh', ['-NoProfile', '-File', 'typed.ps1'], { cwd: folder, env }));
}

test('usual words are printed alike on every system', async () => {
  const words = [...COMMON, ...ODD, ...(await sample(SHARED))];
  expect(words.map(forWindows)).toEqual(words.map(forPosix));
  expect(['run', 'k.cl', '--set', 'n=4', 'n=2^20'].map(forPosix).join(' ')).toBe('run k.cl --set n=4 "n=2^20"');
});

test.skipIf(process.platform === 'win32')('sh reads back every word', async () => {
  const words = ['', ...COMMON, ...ODD, ...(await sample(`${SHARED}"$\\\`!%\n“`, 1000))];
  for (const quote of [shellQuote, forPosix]) expect(readBySh(words.map(quote).join(' '))).toEqual(words);
});

test("cmd.exe's rules read back every word that has no dollar or backtick", async () => {
  const words = ['', 'C:\\a b\\', '\\\\server\\share', ...COMMON, ...ODD, ...(await sample(`${SHARED}"\\\\!`, 1000))];
  expect(readByCmd(words.map(forWindows).join(' '))).toEqual(words);
});

test.skipIf(!findOnPath('pwsh'))('PowerShell reads back every word', async () => {
  // It takes a bare -- for itself, and away from Windows it expands ~ and wildcards that reach it through $args.
  const random = (await sample(`${SHARED}"$\`!%“’`)).filter((word) => word !== '--' && !/^~|[*?[]/.test(word));
  const words = [...COMMON, ...ODD, ...random];
  expect(readByPowerShell(words.map(forWindows).join(' '))).toEqual(words);
});

test.skipIf(process.platform === 'win32')("the help's examples suit every shell", async () => {
  const pages = await Promise.all([[], ['run'], ['tune'], ['compare']].map((command) => weir([...command, '--help'])));
  const examples = pages.flatMap(({ stdout }) => stdout.match(/(?<=^ {2})weir( \S+)+/gm));
  expect(examples.length).toBeGreaterThan(15);
  for (const example of examples) {
    expect(readByCmd(example)).toEqual(readBySh(example));
    expect(example.replace(/"[^"]*"/g, '')).not.toContain(',');
  }
});
