// The tutorial's code blocks, for the test that follows it and for the script that takes its pictures.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';

/** The file that the tutorial's `c` block is saved as, and that its `diff` blocks edit. */
export const KERNEL_FILE = 'fade.cl';

/** @returns {{ lang: string, text: string }[]} */
export function tutorialBlocks() {
  const page = readFileSync(join(import.meta.dirname, '..', '..', 'docs', 'tutorial.md'), 'utf8');
  return marked
    .lexer(page)
    .flatMap((token) => (token.type === 'code' ? [{ lang: String(token.lang), text: String(token.text) }] : []));
}

/** @type {(source: string, diff: string) => string} */
export function edited(source, diff) {
  const [before, after] = diff.split('\n').map((line) => line.slice(1));
  if (!source.includes(before)) throw new Error(`The tutorial's kernel has no line "${before}".`);
  return source.replace(before, after);
}
