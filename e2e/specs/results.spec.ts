import { enter, expect, expectEnding, settingsFor, test } from './support/chat';
import { MOST_PROMPT_TOKENS, promptTokens } from './support/prompt-size';

const call = (name: string, input: object) => ({ calls: [{ name, arguments: input }] });

test('the default prompt is small, and tools are found and results read as they are needed @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({
    files: { 'wide.txt': `${'a'.repeat(900)} needle ${'b'.repeat(900)}` },
    settings: { ...settingsFor(server), 'outrigger.toolResultMaxTokens': 256 },
  });
  const offered = (request: number) => JSON.stringify(server.requests.at(request)!.body.tools);
  const lastResult = () => (server.requests.at(-1)!.body.messages as { content: string }[]).at(-1)!.content;
  await vscode.openChat();

  server.reply(call('tools_search', { query: 'edit a Jupyter cell' }));
  server.reply(call('workspace_read_file', { path: 'wide.txt' }));
  server.reply({ text: 'It is long.' });
  await enter(vscode, 'Look around');
  await expectEnding(vscode, 'It is long.');
  expect(promptTokens(server.requests[0]!)).toBeLessThanOrEqual(MOST_PROMPT_TOKENS);
  expect(offered(0)).toMatch(/workspace_read_file.*ui_ask_questions/);
  expect(offered(0)).not.toMatch(/edit_notebook|context_read_result/);
  expect(offered(1)).toContain('workspace_edit_notebook');
  expect(lastResult()).not.toContain('needle');
  const [ref] = /result-\d+-\w+/.exec(lastResult())!;

  await vscode.reload();
  server.reply(call('context_search_result', { ref, query: 'needle' }));
  server.reply({ text: 'Found it.' });
  await enter(vscode, 'Find the needle');
  await expectEnding(vscode, 'Found it.');
  expect(lastResult()).toContain('a needle b');
  expect(offered(-2)).toBe(offered(2));

  const card = vscode.chat.getByRole('article', { name: 'Read wide.txt' });
  await card.getByRole('button', { name: 'Details' }).click();
  await expect(card.getByRole('group', { name: 'Result' })).toContainText('a needle b');

  await enter(vscode, '/tools notebook');
  await expect(vscode.page.locator('.editor-instance')).toContainText(/In.every.request.*workspace\/edit_notebook/);
  expect(server.rejections).toEqual([]);
});
