// Compiles the app into dist/. `--headless` leaves out the window.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node22',
  outdir: 'dist',
  external: ['electron', 'koffi', 'better-sqlite3'],
  logLevel: 'warning',
};

/** @param {Record<string, string>} entries */
const present = (entries) =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(join(root, path))));

await build({
  ...common,
  format: 'esm',
  entryPoints: present({ cli: 'app/cli/main.ts', device: 'app/engine/main.ts', main: 'app/main/main.ts' }),
  // Bundled CommonJS libraries call require.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
});

if (!process.argv.includes('--headless')) {
  await build({
    ...common,
    format: 'cjs',
    entryPoints: present({ preload: 'app/main/preload.ts' }),
    outExtension: { '.js': '.cjs' },
  });
  if (existsSync(join(root, 'renderer/vite.config.ts'))) {
    const vite = await import('vite');
    await vite.build({ configFile: join(root, 'renderer/vite.config.ts'), logLevel: 'warn' });
  }
}
