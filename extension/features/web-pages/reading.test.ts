import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { toolContext } from '../../core/workspace/testing/tool-context';
import { MAX_BYTES } from './body.node';
import { CONVERT_MS, convertInWorker } from './convert.node';
import { htmlToMarkdown } from './html-to-markdown';
import { splitIntoParts } from './paging';
import { fenced, serve, webRig, WORKER } from './testing/rig';
import { decodeText } from './text-types';

test('HTML becomes Markdown, without what a reader would not see', async () => {
  const html = `<!doctype html><html><head><title>Guide</title><style>p { color: red }</style></head><body>
    <nav><a href="/">Menu</a></nav><script>secret()</script><!-- secret --><svg><title>secret</title></svg>
    <h1>Use <code>snake_case</code></h1><p hidden>secret</p><p style="color: red; display : none">secret</p>
    <p style="opacity: 0.9">See my_name in <a href="../api">the API</a>, <a href="javascript:run()">not here</a>.<b aria-hidden="true">secret</b></p>
    <img alt="A chart" src="data:image/png;base64,AAAA">
    <pre><code class="language-js">a = \`\`\`;<span hidden>secret</span><br>  b()</code></pre>
    <table><thead><tr><th>Name<th>Type</thead><tr><td>size<td>1 | 2<tr><td><td>none</table>`;
  const { read } = await webRig({ '/guide/start': serve('text/html', html) });
  expect(fenced((await read('/guide/start')).content).split('\n\n')).toEqual([
    'Title: Guide',
    '# Use `snake_case`',
    'See my_name in [the API](https://docs.test/api), not here.',
    '[Image: A chart]',
    '````js\na = ```;\n  b()\n````',
    '| Name | Type |\n| --- | --- |\n| size | 1 \\| 2 |\n|  | none |',
  ]);
});

test('a table that only lays out a page keeps its paragraphs and code', () => {
  const html = '<table><tr><td><h2>Install</h2><pre>a\n  b</pre></td></tr></table>';
  expect(htmlToMarkdown(html, 'https://docs.test/')).toBe('## Install\n\n```\na\n  b\n```');
});

test.each([
  ['text/plain; charset="Shift_JIS"', 'shift_jis', '日本語'],
  ['text/html', 'windows-1251', '<meta charset="windows-1251">Привет'],
  ['text/html; charset=utf-8', 'utf-8', '<meta charset="koi8-r">Привет'],
  ['text/html; charset=iso-8859-1', 'windows-1252', '“café” €'],
  ['application/xml', 'latin1', '<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>'],
  ['text/plain; charset=latin1', 'utf-16', 'é by its mark'],
  ['text/plain; charset=made-up', 'utf-8', 'é'],
])('%s in %s is decoded', (type, encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding), type).text).toBe(text);
});

test('other text passes as it is, and cannot close its fence', async () => {
  let body = '{ "a": "<b>" }';
  const { read } = await webRig({ '/': (response) => serve('application/ld+json', body)(response) });
  const { content } = await read('/');
  expect(fenced(content)).toBe(body);
  body = content;
  const echoed = (await read('/')).content;
  expect(fenced(echoed)).toBe(content);
  expect(content).not.toContain(echoed.split('\n').at(-1));
});

test.each([
  [serve('image/png', 'PNG'), 'does not lead to text'],
  [serve('text/plain', Buffer.of(1, 0, 2)), 'does not lead to text'],
  [serve('text/plain', 'Not gzip', { 'content-encoding': 'gzip' }), 'did not arrive whole'],
  [serve('text/plain', 'Hello', { 'content-encoding': 'constructor' }), 'unknown way'],
  [(response) => response.writeHead(200, { 'content-length': 9 }).write('a', () => response.destroy()), 'not arrive'],
  [undefined, /^The server answered 404 Not Found$/],
])('answer %# is refused with its cause', async (route, cause) => {
  const { read } = await webRig({ '/': route });
  await expect(read('/')).rejects.toThrow(cause);
});

test.each([
  ['identity', (bytes) => bytes],
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a large page in %s is cut at 1 MiB, and its parts need one request', async (encoding, compress) => {
  const body = compress(Buffer.alloc(3 * MAX_BYTES, 'a line\n'));
  const { read, requests, tool } = await webRig({ '/': serve('text/plain', body, { 'content-encoding': encoding }) });
  const { content, summary } = await read('/');
  expect(summary).toBe('Part 1 of 35');
  expect(content).toContain('larger than 1 MiB');
  let text = fenced(content);
  for (let part = 2; part <= 35; part++) text += fenced((await read('/', part)).content);
  expect(text === Buffer.alloc(MAX_BYTES, 'a line\n').toString()).toBe(true);
  await expect(read('/', 36)).rejects.toThrow('its last is 35');
  expect(requests).toHaveLength(1);
  expect(await tool.prepare({ url: 'https://docs.test/', part: 2 }, toolContext())).toMatchObject({ asksInAuto: true });
});

test('compressed data that gives nothing is given up', async () => {
  const emptyBlocks = Buffer.alloc(3 * MAX_BYTES, Buffer.of(0, 0, 0, 0xff, 0xff));
  const body = Buffer.concat([gzipSync('').subarray(0, 10), emptyBlocks]);
  const { read } = await webRig({ '/': serve('text/plain', body, { 'content-encoding': 'gzip' }) });
  await expect(read('/')).rejects.toThrow('does not end');
});

test('no part splits a character', () => {
  const text = `a${'😀'.repeat(40_000)}`;
  const parts = splitIntoParts(text);
  expect(parts.join('')).toBe(text);
  expect(parts.map((part) => part.isWellFormed())).toEqual([true, true, true]);
});

test('a page nested without end is given up, while this thread goes on', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const converting = convertInWorker(WORKER, '<span>a'.repeat(140_000), 'https://docs.test/', toolContext().signal);
  vi.advanceTimersByTime(CONVERT_MS);
  await expect(converting).rejects.toThrow('too tangled');
});

test('Stop ends a page that trickles, and its connection', async () => {
  const { read, context, requests } = await webRig({ '/': (response) => response.write('Slow') });
  const reading = read('/');
  await eventually(() => expect(requests).toHaveLength(1));
  context.stop();
  await expect(reading).rejects.toBe(context.signal.reason);
  await eventually(() => expect(requests[0].socket.destroyed).toBe(true));
});

test('a link is resolved against the base that the page names', () => {
  const html = '<head><base href="/v2/"></head><a href="api">API</a>';
  expect(htmlToMarkdown(html, 'https://docs.test/guide/start')).toBe('[API](https://docs.test/v2/api)');
});

test('a worker that cannot start is not blamed on the page', async () => {
  const converting = convertInWorker(`${WORKER}.absent`, 'Hello', 'https://docs.test/', toolContext().signal);
  await expect(converting).rejects.toThrow(/could not be turned into text.*Cannot find module/);
});
