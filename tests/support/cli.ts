import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

export const checkout = join(import.meta.dirname, '..', '..');

// Spaces and accents in every test's paths.
const scratch = mkdtempSync(join(tmpdir(), 'weir tést '));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export function tempHome() {
  return mkdtempSync(join(scratch, 'home '));
}

/** Starts the real CLI. `done` gives { status, signal, stdout, stderr, json }. `under` is a command to run it under. */
export function startWeir(args, { home = tempHome(), root = checkout, env = {}, cwd = home, under = [] } = {}) {
  const [program, ...words] = [...under, process.execPath, join(root, 'dist', 'cli.js'), ...args];
  const child = spawn(program, words, {
    cwd,
    env: { ...process.env, WEIR_HOME: home, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const done = new Promise((resolve) =>
    child.on('close', (status, signal) =>
      resolve({
        status,
        signal,
        ...output,
        get json() {
          return JSON.parse(output.stdout);
        },
      }),
    ),
  );
  return { child, output, done };
}

export function weir(args, options) {
  return startWeir(args, options).done;
}

/** Arguments for a small `stream` run on one CPU device: one case, unless `axes` lists more. */
export function smallRun(axes = {}) {
  const all = { op: 'triad', type: 'float', n: 4096, layout: 'buffer', width: 4, store: 'plain', ...axes };
  const settings = Object.entries(all).flatMap(([axis, values]) => ['--set', `${axis}=${values}`]);
  return ['run', 'stream', '--quick', '--device', 'pocl', ...settings];
}

/** A copy of the product, for `root`. `edits` maps a file under kernels/ to a function of its text. */
export function editedWeir(edits) {
  const root = mkdtempSync(join(scratch, 'copy '));
  for (const part of ['package.json', 'dist', 'kernels', 'migrations']) {
    cpSync(join(checkout, part), join(root, part), { recursive: true });
  }
  mkdirSync(join(checkout, '.tools'), { recursive: true });
  for (const part of ['node_modules', '.tools']) symlinkSync(join(checkout, part), join(root, part), 'junction');
  for (const [file, edit] of Object.entries(edits)) {
    const path = join(root, 'kernels', file);
    const text = readFileSync(path, 'utf8');
    if (edit(text) === text) throw new Error(`The edit changes nothing in ${file}.`);
    writeFileSync(path, edit(text));
  }
  return root;
}

/** A copy whose element-wise `stream` kernel starts with these statements. */
export function weirWithPrologue(statements) {
  return editedWeir({ 'stream/map.cl': (text) => text.replace(/(__kernel void map.*\{)/g, `$1\n${statements}\n`) });
}
