// The licence notices of the libraries and fonts that a build copies into dist/.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readManifest, root } from '../../setup/places.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+(?=\/)/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)([.-].*)?$/i;
const RULE = '='.repeat(80);

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version } = readManifest(folder);
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${RULE}\n${name} ${version}\n${RULE}`, ...texts].join('\n\n');
}

/** @param {string[]} inputs The files that were bundled, absolute or from the root. */
export function noticesFor(inputs) {
  const paths = inputs.map((input) => input.replace('\0', '').replaceAll('\\', '/'));
  const folders = paths.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []).map((folder) => resolve(root, folder));
  const notices = [...new Set(folders)].map(noticeOf).sort();
  return `${['Weir includes the following, each under its own licence.', ...notices].join('\n\n')}\n`;
}
