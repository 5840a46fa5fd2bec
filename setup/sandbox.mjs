// Chromium's sandbox needs user namespaces or a setuid helper, and aborts obscurely with neither.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shellCommand } from './messages.mjs';

/** @param {() => string} read */
function orEmpty(read) {
  try {
    return read();
  } catch {
    return '';
  }
}

/**
 * What the user must do before this Electron can start without root, if anything.
 * @param {string} executablePath
 * @param {string} [systemRoot] Where `proc` and `etc` are.
 */
export function sandboxAdvice(executablePath, systemRoot = '/') {
  /** @param {string} path */
  const read = (path) => orEmpty(() => readFileSync(join(systemRoot, path), 'utf8').trim());
  const helper = join(dirname(executablePath), 'chrome-sandbox');
  const stats = statSync(helper, { throwIfNoEntry: false });
  if (stats?.uid === 0 && stats.mode & 0o4000) return undefined;

  const profiles = orEmpty(() =>
    readdirSync(join(systemRoot, 'etc/apparmor.d'))
      .map((name) => read(`etc/apparmor.d/${name}`))
      .join('\n'),
  );
  const forbidden =
    read('proc/sys/kernel/unprivileged_userns_clone') === '0' ||
    (read('proc/sys/kernel/apparmor_restrict_unprivileged_userns') === '1' && !profiles.includes(executablePath));
  if (!forbidden) return undefined;
  return [
    "This system restricts user namespaces, so Electron's sandbox needs its helper to be setuid root.",
    'Run this once, then try again:',
    `  ${shellCommand(['sudo', 'chown', 'root:root', helper])} && ${shellCommand(['sudo', 'chmod', '4755', helper])}`,
  ].join('\n');
}
