import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { protocol } from 'electron';
import { packageRoot } from '../system/paths.ts';

export const APP_URL = 'app://weir/index.html';

/** The editor writes one style sheet of its own, which the nonce admits. No script has a nonce. */
const policyWith = (nonce: string): string =>
  `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; font-src 'self'; img-src 'self'; ` +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Node gives a custom scheme the origin "null", so the parts are compared. */
export function isAppUrl(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'app:' && url.host === 'weir';
}

/** Must run before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges: { standard: true, secure: true } }]);
}

export function serveRenderer(): void {
  const folder = join(packageRoot, 'dist', 'renderer');
  protocol.handle('app', async ({ url }) => {
    const path = join(folder, new URL(url).pathname);
    const type = CONTENT_TYPES[extname(path)];
    const body = type && isAppUrl(url) && path.startsWith(folder + sep) && (await readFile(path).catch(() => null));
    if (!body) return new Response(null, { status: 404 });
    const nonce = randomBytes(16).toString('base64');
    const content = extname(path) === '.html' ? body.toString().replace('STYLE_NONCE', nonce) : body;
    return new Response(content, { headers: { 'content-type': type, 'content-security-policy': policyWith(nonce) } });
  });
}
