// Compiles the targets named as arguments. Files are replaced one by one, since Weir may be running from dist/.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { compileLayer, layerName } from '../../setup/capture-layer.mjs';
import { readStamp, sourceDigest, stampPath } from '../../setup/freshness.mjs';
import { root } from '../../setup/places.mjs';
import { noticesFor } from './notices.mjs';

/** @typedef {{ path: string, contents: string | Uint8Array }} Output */
/** @typedef {{ outputs: Output[], inputs: string[] }} Bundle */

const dist = join(root, 'dist');

/** @type {Record<'esm' | 'cjs', import('esbuild').BuildOptions>} */
const FORMATS = {
  esm: {
    // Bundled CommonJS libraries call require.
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  },
  cjs: { outExtension: { '.js': '.cjs' } },
};

/**
 * @param {'esm' | 'cjs'} format
 * @param {Record<string, string>} entryPoints
 * @returns {Promise<Bundle>}
 */
async function bundle(format, entryPoints) {
  const { outputFiles, metafile } = await build({
    ...FORMATS[format],
    format,
    entryPoints,
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    target: 'node22',
    // V8 keeps the source in memory, at two bytes a character if one is beyond Latin-1, even in a comment.
    minifyWhitespace: true,
    lineLimit: 200,
    outdir: dist,
    external: ['electron', 'koffi', 'better-sqlite3', 'playwright-core'],
    metafile: true,
    logLevel: 'warning',
    write: false,
  });
  return { outputs: outputFiles, inputs: Object.keys(metafile.inputs) };
}

/** @returns {Promise<Bundle>} */
async function bundleRenderer() {
  const vite = await import('vite');
  let outDir = dist;
  const result = await vite.build({
    configFile: join(root, 'renderer', 'vite.config.ts'),
    logLevel: 'warn',
    build: { write: false },
    plugins: [{ name: 'find-out-dir', configResolved: (it) => void (outDir = resolve(it.root, it.build.outDir)) }],
  });
  const files = [result].flat().flatMap((built) => ('output' in built ? built.output : []));
  // The page comes last, so that it never names a file that is not there yet.
  files.sort((a, b) => Number(a.fileName.endsWith('.html')) - Number(b.fileName.endsWith('.html')));
  const outputs = files.map((file) => ({
    path: join(outDir, file.fileName),
    contents: file.type === 'chunk' ? file.code : file.source,
  }));
  // An asset, such as a font, names its sources from the renderer's folder.
  const inputs = files.flatMap((file) =>
    file.type === 'chunk' ? file.moduleIds : file.originalFileNames.map((name) => resolve(root, 'renderer', name)),
  );
  return { outputs, inputs };
}

/**
 * Without a C compiler it is left out, and `weir capture` says what it needs.
 * @returns {Bundle}
 */
function captureLayer() {
  const draft = join(dist, `.${process.pid}.so`);
  mkdirSync(dist, { recursive: true });
  if (process.platform !== 'linux' || compileLayer(draft) !== null) return { outputs: [], inputs: [] };
  const contents = readFileSync(draft);
  rmSync(draft);
  return { outputs: [{ path: join(dist, layerName()), contents }], inputs: [] };
}

const TARGETS = {
  headless: () => [
    bundle('esm', {
      cli: 'app/cli/main.ts',
      device: 'app/engine/main.ts',
      thread: 'app/engine/thread.ts',
      print: 'app/main/print.ts',
      bench: 'scripts/bench/main.ts',
      'bench-device': 'scripts/bench/mutants/plain-launcher.ts',
      'bench-builtins': 'scripts/bench/builtins/launcher.ts',
    }),
    Promise.resolve(captureLayer()),
  ],
  window: () => [
    bundle('esm', { main: 'app/main/main.ts' }),
    // A sandboxed preload must be one CommonJS file.
    bundle('cjs', { preload: 'app/main/preload.ts' }),
    bundleRenderer(),
  ],
};

/** @param {Output} output */
function replaceFile({ path, contents }) {
  const temporary = join(dirname(path), `.${process.pid}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, contents);
  renameSync(temporary, path);
}

/** @param {keyof typeof TARGETS} target */
async function compile(target) {
  // Taken first, so that an edit during the build leaves the stamp stale.
  const digest = sourceDigest(root, target);
  const bundles = await Promise.all(TARGETS[target]());
  const notices = {
    path: join(dist, `NOTICES-${target}.txt`),
    contents: noticesFor(bundles.flatMap(({ inputs }) => inputs)),
  };
  const outputs = [notices, ...bundles.flatMap((each) => each.outputs)];
  const names = outputs.map(({ path }) => relative(dist, path));
  const leftOver = readStamp(root, target).outputs.filter((name) => !names.includes(name));
  outputs.forEach(replaceFile);
  replaceFile({ path: stampPath(root, target), contents: [digest, ...names].join('\n') });
  for (const name of leftOver) rmSync(join(dist, name), { force: true });
}

try {
  for (const target of process.argv.slice(2)) await compile(/** @type {keyof typeof TARGETS} */ (target));
} catch (error) {
  // esbuild has already shown its errors, with their places.
  if (!(error instanceof Error && 'warnings' in error)) console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
