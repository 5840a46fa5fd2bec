import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';

const checkout = join(import.meta.dirname, '..', '..');
const docs = readdirSync(join(checkout, 'docs'), { recursive: true }).map((path) => join(checkout, 'docs', path));
const readme = join(checkout, 'README.md');
const pages = [readme, ...docs.filter((path) => path.endsWith('.md'))];

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const links = pages.flatMap((page) =>
  tokensOf(page, 'link', 'image')
    .filter(({ href }) => !/^[a-z]+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#');
      return { page, href, anchor, target: path ? join(dirname(page), path) : page };
    }),
);

test('every relative link leads to a file, and to a heading in it', () => {
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(pages.length);
  expect(broken.map(({ page, href }) => `${relative(checkout, page)}: ${href}`)).toEqual([]);
});

test('the README links to every page, and some page shows each picture', () => {
  const unused = docs
    .filter((path) => /\.(md|png)$/.test(path))
    .filter((path) => !links.some(({ page, target }) => target === path && (page === readme || path.endsWith('.png'))));
  expect(unused.map((path) => relative(checkout, path))).toEqual([]);
});
