import { testBrowser } from '../../extension/features/browser/testing/host';
import { findBubblewrap } from '../../extension/features/terminal/sandbox/find-bubblewrap.node';
import type { ReceivedRequest } from '../servers/script';
import { button, enter, expect, feed, settingsFor, test } from './support/chat';

const files = {
  'package.json': JSON.stringify({ name: 'shop', scripts: { test: 'node --test', start: 'node server.js' } }),
  'price.js': 'exports.total = (cents) => cents;\n',
  'price.test.js': `
    const { equal } = require('node:assert/strict');
    const { total } = require('./price');
    require('node:test')('takes a percentage off', () => equal(total(2000, 10), 1800));`,
  'server.js': `
    const { total } = require('./price');
    const page = '<!doctype html><link rel="icon" href="data:,"><h1>Basket</h1><p></p>' +
      '<button onclick="fetch(\\'/total\\').then((r) => r.text()).then((t) => document.querySelector(\\'p\\').append(t))">Discount</button>';
    require('node:http')
      .createServer(({ url }, response) =>
        response.setHeader('content-type', 'text/html').end(url === '/total' ? 'Total: ' + total(5000, 20) : page))
      .listen(0, '127.0.0.1');`,
};

const call = (name: string, input: object) => ({ calls: [{ name, arguments: input }], pieceLength: 1000 });
const edit = (oldText: string, newText: string) =>
  call('workspace_replace_text', { path: 'price.js', oldText, newText });
const present = (kind: string, markdown: string) => call('ui_present', { kind, title: 'Discounts', markdown });
const messagesOf = ({ body }: ReceivedRequest) => body.messages as { role: string; content: string }[];

/** What a request tells the model after its last reply. */
function newsIn(request: ReceivedRequest): string {
  const messages = messagesOf(request);
  const news = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  return news.map(({ content }) => content).join('\n');
}

test('the agent plans, edits, sees a test fail, repairs it, and checks the page that it serves @webview', async ({
  launch,
  startServer,
}) => {
  test.setTimeout(300_000);
  const patiently = expect.configure({ timeout: 90_000 });
  const isConfined = process.platform === 'darwin' || !('missing' in (await findBubblewrap()));
  const server = await startServer();
  const vscode = await launch({
    files,
    settings: {
      ...settingsFor(server),
      'outrigger.toolApprovalMode': 'auto',
      'outrigger.browser.executablePath': testBrowser(),
    },
  });
  // Tall enough for every row to be drawn at once.
  await vscode.page.setViewportSize({ width: 1400, height: 1800 });
  await vscode.openChat();
  const rows = (text: string | RegExp) => vscode.chat.getByRole('article').filter({ hasText: text });
  /** Adds a reply to the script, and gives what the model had been told when it made it. */
  function reply(answer: object | ((news: string) => object)): () => string {
    let news = '';
    server.reply((request) => {
      news = newsIn(request);
      return typeof answer === 'function' ? answer(news) : answer;
    });
    return () => news;
  }

  const atFirst = reply(edit('cents;', '0;'));
  const afterEarlyEdit = reply(present('plan', '1. Add the discount\n2. Run the tests\n3. Check the page'));
  await enter(vscode, '/plan Add percentage discounts');
  await patiently(button(vscode, 'Proceed')).toBeVisible();
  await expect(feed(vscode)).toContainText('Run the tests');
  expect(atFirst()).toContain('Add percentage discounts');
  expect(afterEarlyEdit()).toContain('Plan mode');
  expect(await vscode.readFile('price.js')).toBe(files['price.js']);

  const afterProceed = reply(edit('(cents) => cents', '(cents, percent) => cents - percent'));
  reply(call('terminal_run', { command: 'node --test' }));
  const afterFailure = reply(edit('cents - percent', 'cents - (cents * percent) / 100'));
  reply(call('terminal_run', { command: 'node --test' }));
  const afterPass = reply(call('terminal_start', { command: 'npm start', waitSeconds: 60 }));
  const afterStart = reply((news) => call('browser_action', { action: 'render', url: /http:\S+/.exec(news)?.[0] }));
  const afterRender = reply(call('browser_action', { action: 'click', target: 'button', waitForText: 'Total: 4000' }));
  const afterClick = reply(present('walkthrough', 'Discounts are a percentage now.'));
  reply({ text: 'That is all.' });
  await button(vscode, 'Proceed').click();

  // Auto asks only for a command that has no sandbox. It does not ask for the port, which is the agent's own.
  const runs = rows('Run node --test');
  const start = rows('Start npm start');
  for (const waiting of isConfined ? [] : [runs.first(), runs.nth(1), start]) {
    await patiently(waiting).toContainText('Not sandboxed');
    await waiting.getByRole('button', { name: 'Allow once' }).click();
  }
  await patiently(feed(vscode)).toContainText('That is all.');
  await patiently(button(vscode, 'Send')).toBeVisible();
  expect(afterProceed()).toContain('Agent mode');
  // Node's versions print these in different orders.
  for (const part of [/^Exit code 1\./, /takes a percentage off/, /1990 !== 1800/, /fail 1/])
    expect(afterFailure()).toMatch(part);
  expect(afterPass()).toMatch(/^Exit code 0\.[^]*pass 1\n.*fail 0/);
  expect(afterStart()).toMatch(/\(npm start\) is ready\.\nAccepts connections at: http:\/\/127\.0\.0\.1:\d+\//);
  expect(afterRender()).toMatch(/heading "Basket"[^]*button "Discount"/);
  expect(afterRender()).not.toContain('Total');
  expect(afterClick()).toMatch(/paragraph.*Total: 4000/);
  expect(server.rejections).toEqual([]);

  await expect(runs.first()).toContainText(/Failed.*Exit code 1/s);
  await expect(runs.nth(1)).toContainText('Done');
  await expect(start).toContainText(/Was ready on port \d+/);
  await expect(rows('Discounts are a percentage now.')).toBeVisible();
  await expect(rows('Checks passed')).toContainText('1 test');
  await runs.nth(1).getByRole('button', { name: 'Details' }).click();
  await expect(runs.nth(1)).toContainText(isConfined ? /pass 1.*Sandboxed, no network/s : /pass 1.*Not sandboxed/s);
  await expect(button(vscode, 'Changes: 1 file')).toBeVisible();
  expect(await vscode.readFile('price.js')).toBe(
    'exports.total = (cents, percent) => cents - (cents * percent) / 100;\n',
  );

  await vscode.chat.getByRole('button', { name: /^Terminal: .* 1 running/ }).click();
  const drawer = vscode.chat.getByRole('dialog', { name: 'Terminal' });
  const address = await drawer.getByRole('link').innerText();
  expect(await (await fetch(`${address}total`)).text()).toBe('Total: 4000');
  await drawer.getByRole('button', { name: 'Stop npm start' }).click();
  await expect(drawer.getByRole('listitem').first()).toContainText('Stopped');
  await expect(fetch(address)).rejects.toThrow('fetch failed');
});
