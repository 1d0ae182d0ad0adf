import { delegateTool } from '../../extension/features/subagents/delegate';
import { expect, test } from '../standalone';
import { runAxe } from './support/axe';
import { button, rowAt, send } from './support/chat';

const delegate = { calls: [{ name: 'agent_delegate', arguments: { task: 'Find the cache' } }] };
const reads = (...paths: string[]) => ({ calls: paths.map((path) => ({ name: 'files_read', arguments: { path } })) });

test('the card shows the last calls live, then one line with all of them on demand', async ({ openPage }) => {
  const { page, server, host, messageBox } = await openPage({ width: 240 });
  host.tools.push(delegateTool([]));
  server.reply(delegate);
  server.reply(reads(...'abcdefg'));
  const report = server.reply({ text: 'It is in g.', holdAfter: 'It is' });
  server.reply({ text: 'Done.' });
  await send(page, 'Where is it?');
  const lines = rowAt(page, 1).getByRole('listitem');
  await expect(lines).toHaveText([...'cdefg'].map((path) => `Done: Read ${path}`));
  await expect(rowAt(page, 1)).toContainText('2 earlier');
  await expect(page.getByRole('article')).toHaveCount(2);
  expect(await runAxe(page.mainFrame())).toEqual([]);

  report.release();
  await expect(rowAt(page, 2)).toContainText('Done.');
  await expect(lines).toHaveCount(0);
  await expect(messageBox).toBeFocused();
  await page.reload();
  await expect(rowAt(page, 1)).toContainText('7 calls');
  await button(rowAt(page, 1), 'Details').click();
  await expect(lines).toHaveText([...[...'abcdefg'].map((path) => `Done: Read ${path}`), 'Message: It is in g.']);
  expect(await runAxe(page.mainFrame())).toEqual([]);
});

test('two requests of the same wording are answered one by one', async ({ openPage }) => {
  const { page, server, host } = await openPage();
  const [read] = host.tools;
  const prepare = (input, context) => (context.caution('It may hold secrets.'), read.prepare(input, context));
  host.tools.splice(0, 1, { ...read, prepare }, delegateTool([]));
  server.reply(delegate);
  server.reply(reads('.env', '.env'));
  server.replyAlways({ text: 'Done.' });
  await send(page, 'Where is it?');
  await expect(rowAt(page, 1)).toContainText('Subagent: Read .env');
  await expect(rowAt(page, 1)).toContainText('It may hold secrets.');
  await button(page, 'Deny').click();
  await expect(button(page, 'Allow once')).not.toHaveAttribute('aria-disabled');
  await button(page, 'Allow once').click();
  await expect(rowAt(page, 2)).toContainText('Done.');
  const results = server.requests[2].body.messages.slice(-2);
  expect(results).toMatchObject([{ content: expect.stringContaining('denied') }, { content: 'Done.' }]);
});
