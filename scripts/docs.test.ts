import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { root } from './lib/paths.mjs';

const pages = readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

const within = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(within) : [])];

function read(path: string) {
  const nodes = within(
    unified()
      .use(remarkParse)
      .use(remarkGfm)
      .parse(readFileSync(join(root, path), 'utf8')),
  );
  const anchorOf = (heading: Nodes) =>
    within(heading)
      .map((node) => ('value' in node ? node.value : ''))
      .join('')
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
  return {
    links: nodes.flatMap((node) => ('url' in node && !/^\w+:/.test(node.url) ? node.url : [])),
    anchors: nodes.filter(({ type }) => type === 'heading').map(anchorOf),
  };
}

const manual = new Map(['README.md', ...pages].map((path) => [path, read(path)]));

test('every link in the manual leads to a file, and to a heading that it has', () => {
  const broken = [...manual].flatMap(([page, { links }]) =>
    links.flatMap((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(page), file) : page;
      const leads = anchor ? manual.get(target)?.anchors.includes(anchor) : existsSync(join(root, target));
      return leads ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.filter((page) => !manual.get('README.md')!.links.includes(page))).toEqual([]);
});
