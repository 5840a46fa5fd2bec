// The archive is two xz streams in a row: Node, which is slow to compress and so is kept, and then Weir.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { create } from 'tar';
import { NATIVE_FILES } from '../../app/workbench/remote/native-files.mjs';
import { layerName } from '../../setup/capture-layer.mjs';
import { installTool } from '../../setup/lock.mjs';
import { say } from '../../setup/messages.mjs';
import { FETCHED_MAJOR, nodeIn, nodePackageName } from '../../setup/node.mjs';
import { npmInstallInto } from '../../setup/npm.mjs';
import { readManifest, root } from '../../setup/places.mjs';
import { step } from '../../setup/processes.mjs';

const TOP_FOLDER = 'weir-headless-linux-x64';
const END_OF_ARCHIVE_BYTES = 1024;
const LAUNCHERS = { weir: 'cli.js', 'weir-bench': 'bench.js' };

const CONTENTS = [
  ...[
    'cli.js',
    'device.js',
    'thread.js',
    'bench.js',
    'bench-device.js',
    'bench-builtins.js',
    'NOTICES-headless.txt',
  ].map((file) => `dist/${file}`),
  'scripts/bench/commands/saxpy.py',
  'scripts/bench/capture.c',
  'scripts/bench/cufft.py',
  'scripts/bench/explain/flaws',
  'scripts/bench/explain/patterns',
  'scripts/bench/launch.c',
  'examples',
  'schema',
  'kernels',
  'migrations',
  ...Object.entries(NATIVE_FILES).flatMap(([name, files]) => files.map((file) => `node_modules/${name}/${file}`)),
];

/**
 * Gives the compressed tar of the folder that `fill` writes.
 * @param {(folder: string) => void | Promise<void>} fill
 * @param {{ last: boolean }} position Only the last part may end the archive.
 */
async function compressedPart(fill, { last }) {
  const scratch = mkdtempSync(join(tmpdir(), 'weir-bundle-'));
  try {
    const file = join(scratch, 'part.tar');
    mkdirSync(join(scratch, TOP_FOLDER));
    await fill(join(scratch, TOP_FOLDER));
    // Files only: a portable tar dates its folders 1970.
    const paths = readdirSync(join(scratch, TOP_FOLDER), { recursive: true, encoding: 'utf8' });
    const files = paths.map((path) => join(TOP_FOLDER, path)).filter((path) => statSync(join(scratch, path)).isFile());
    await create({ file, cwd: scratch, portable: true }, files.sort());
    if (!last) truncateSync(file, statSync(file).size - END_OF_ARCHIVE_BYTES);
    await step('xz', ['--threads=0', '--x86', '--lzma2=preset=6', file]);
    return readFileSync(`${file}.xz`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** npm's build, because conda-forge's needs the libraries of its prefix. */
async function compressedNode() {
  const cache = await installTool(`bundle-node-${FETCHED_MAJOR}`, async (folder) => {
    say(`Fetching and compressing Node ${FETCHED_MAJOR} for the bundle (about a minute, once)`);
    await npmInstallInto(folder, `${nodePackageName()}@${FETCHED_MAJOR}`);
    const node = nodeIn(folder);
    /** @param {string} top */
    const fill = (top) => {
      cpSync(node, join(top, 'runtime', 'node'));
      cpSync(join(dirname(node), '..', 'LICENSE'), join(top, 'runtime', 'LICENSE'));
    };
    writeFileSync(join(folder, 'node.tar.xz'), await compressedPart(fill, { last: false }));
    rmSync(join(folder, 'node_modules'), { recursive: true });
  });
  return readFileSync(join(cache, 'node.tar.xz'));
}

/** @param {string} top */
function fillWithWeir(top) {
  for (const path of CONTENTS) cpSync(join(root, path), join(top, path), { recursive: true });
  const layer = join('dist', layerName());
  if (existsSync(join(root, layer))) cpSync(join(root, layer), join(top, layer));
  const { name, version } = readManifest(root);
  writeFileSync(join(top, 'package.json'), `${JSON.stringify({ name, version, type: 'module' }, null, 2)}\n`);
  const launcher = readFileSync(join(root, 'scripts', 'bundle', 'launcher.sh'), 'utf8');
  for (const [command, entry] of Object.entries(LAUNCHERS)) {
    writeFileSync(join(top, command), launcher.replaceAll('@ENTRY@', entry), { mode: 0o755 });
  }
}

/** @param {string} path */
export async function writeBundle(path) {
  const archive = Buffer.concat([await compressedNode(), await compressedPart(fillWithWeir, { last: true })]);
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, archive);
  renameSync(temporary, path);
  say(`The bundle has ${(archive.length / 1e6).toFixed(1)} MB.`);
}
