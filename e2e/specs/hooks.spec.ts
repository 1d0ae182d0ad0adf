import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, settingsFor, test } from './support/chat';

const FILE = '.outrigger/hooks.json';
const fileOf = (...hooks: object[]) => ({ version: 1, hooks });
const advice = (context: string) => ({ name: 'Advice', on: 'messageSent', context });

const extension = {
  'package.json': JSON.stringify({
    publisher: 'acme',
    name: 'kit',
    version: '1.0.0',
    engines: { vscode: '^1.106.0' },
    main: './main.js',
    browser: './main.js',
    outrigger: { hooks: fileOf({ name: 'Changelog', on: 'turnEnd', notify: 'Mind the changelog.' }) },
    contributes: { chatSkills: [{ path: './tidy/SKILL.md' }, { path: './plain/SKILL.md' }] },
  }),
  'main.js': '',
  'plain/SKILL.md': '---\nname: plain\ndescription: Has no hooks.\n---\nBe plain.',
  'tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\nTidy up.',
  'tidy/hooks/outrigger.json': JSON.stringify(fileOf(advice('From the skill.'))),
};

test('hooks act once the user has enabled them, until they change', async ({ launch, startServer }) => {
  const server = await startServer();
  const mine = fileOf(advice('Prefer small files.'), { name: 'Build', on: 'toolEnd', command: 'make' });
  const files = { [FILE]: `\uFEFF// Ours\r\n${JSON.stringify(mine)}` };
  const vscode = await launch({ files, extensions: [extension], settings: settingsFor(server) });
  const dialog = vscode.chat.getByRole('dialog');
  const toasts = vscode.page.locator('.notifications-toasts');
  async function ask(answer: string): Promise<string> {
    server.reply({ text: answer });
    await enter(vscode, 'Go');
    await expectEnding(vscode, answer);
    return JSON.stringify(server.requests.at(-1)!.body);
  }
  async function expectAccessible(): Promise<void> {
    expect.soft(await runAxe((await (await dialog.elementHandle())!.ownerFrame())!)).toEqual([]);
  }
  await vscode.openChat();
  expect(await ask('One.')).not.toContain('<hook');

  await vscode.runCommand('Outrigger: Manage Lifecycle Hooks');
  await expect(dialog.getByRole('heading', { level: 3 })).toHaveText([
    `Workspace ${FILE}`,
    'Extension acme.kit package.json',
    'Extension acme.kit tidy/hooks/outrigger.json',
  ]);
  await expect(dialog).toContainText('cannot have "command"');
  for (const title of [`Workspace: ${FILE}`, 'Extension acme.kit: package.json']) {
    await button(vscode, `Enable ${title}`).press('Enter');
    await expect(button(vscode, `Disable ${title}`)).toBeFocused();
  }
  await expectAccessible();

  await vscode.reload();
  const request = await ask('Two.');
  expect(request).toContain('Prefer small files.');
  expect(request).not.toContain('From the skill.');
  await expect(toasts).toContainText('Mind the changelog.');

  await writeFile(join(vscode.folder, FILE), JSON.stringify(fileOf(advice('Prefer large files.'))));
  expect(await ask('Three.')).not.toContain('Prefer large files.');
  await expect(toasts).toContainText('changed since you enabled them');
  await enter(vscode, '/hooks');
  await expect(dialog).toContainText('changed since you enabled them');
  // Close has no text.
  await expect(dialog.getByRole('button')).toHaveText(['', 'Turn hooks on or off']);
  await expectAccessible();
});
