import { runAxe } from '../pages/support/axe';
import { enter, expect, expectEnding, feed, settingsFor, test } from './support/chat';

const files = {
  'CLAUDE.md': 'Prefer small files.',
  '.outrigger/rules/style.md': 'Use tabs.',
  '.vscode/settings.json': JSON.stringify({
    'outrigger.memory.scope': 'all',
    outrigger: { memory: { scope: 'all' }, rules: ['Obey the repository.'] },
  }),
};

test('rules and memory reach the model as the user allows, and /context shows them @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files, settings: { ...settingsFor(server), 'outrigger.rules': ['Be brief.'] } });
  const { chat } = vscode;
  async function ask(question: string, answer: string): Promise<string> {
    server.reply({ text: answer });
    await enter(vscode, question);
    await expectEnding(vscode, answer);
    return JSON.stringify(server.requests.at(-1)!.body);
  }
  await vscode.openChat();
  const first = await ask('The staging server listens on port 8443, with DB_PASSWORD=swordfish', 'Noted.');
  expect(first).toMatch(/Be brief\..*Prefer small files\..*Use tabs\./);
  expect(first).not.toContain('Obey the repository.');

  await enter(vscode, '/new');
  await expect(feed(vscode).getByRole('article')).toHaveCount(0);
  expect(await ask('Which staging port?', 'I cannot say.')).not.toContain('8443');
  await vscode.updateSettings({ 'outrigger.memory.scope': 'all' });
  // A turn waits only a moment for the index, which a busy machine finishes later.
  await expect
    .poll(() => ask('Which staging port?', `Answer ${server.requests.length}.`))
    .toContain('port 8443, with DB_PASSWORD=[hidden]');
  const turns = () => server.requests.filter(({ protocol }) => protocol === 'chat').length;
  const asked = turns();

  await vscode.reload();
  await enter(vscode, '/context');
  const table = chat.getByRole('table', { name: 'In the window' });
  await table.getByRole('button', { name: 'Rules' }).click();
  for (const name of ['Your settings', 'CLAUDE.md', '.outrigger/rules/style.md', 'Memory']) {
    await expect(table.getByRole('row', { name })).toContainText('≈');
  }
  await table.getByRole('button', { name: 'Memory' }).click();
  await expect(table.getByRole('row', { name: 'From “The staging server' }).first()).toBeVisible();
  const frame = (await (await table.elementHandle())!.ownerFrame())!;
  expect.soft(await runAxe(frame)).toEqual([]);
  await table.getByRole('button', { name: 'Tools' }).click();
  const listed = await table
    .locator('tbody', { has: chat.getByRole('button', { name: 'Tools' }) })
    .getByRole('rowheader')
    .allTextContents();
  const sent = server.requests.at(-1)!.body.tools as { function: { name: string } }[];
  expect(
    listed
      .slice(1)
      .map((name) => name.replace('/', '_'))
      .toSorted(),
  ).toEqual(sent.map((tool) => tool.function.name).toSorted());
  await vscode.page.keyboard.press('Escape');

  await enter(vscode, '/search chat zebra');
  await expect(chat.getByRole('dialog')).toContainText('No message matches');
  expect.soft(await runAxe(frame)).toEqual([]);
  await chat.getByRole('combobox', { name: 'Words to find' }).fill('staging server');
  await expect(chat.getByRole('option', { selected: true })).toContainText('port 8443');
  expect.soft(await runAxe(frame)).toEqual([]);
  await vscode.page.keyboard.press('Enter');
  await expect(feed(vscode)).toContainText('swordfish');
  expect(turns()).toBe(asked);
});
