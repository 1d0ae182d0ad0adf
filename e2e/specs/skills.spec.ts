import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, feed, messageBox, settingsFor, test } from './support/chat';

const PATH = '.claude/skills/review/SKILL.md';
const skillText = (name: string, body: string) => `---\nname: ${name}\ndescription: Use for: ${name}\n---\n${body}\n`;
const files = { [PATH]: skillText('review', 'Look for regressions.'), '.github/skills/broken/SKILL.md': 'Only text.' };

const extension = {
  'package.json': JSON.stringify({
    publisher: 'acme',
    name: 'kit',
    version: '1.0.0',
    engines: { vscode: '^1.106.0' },
    main: './main.js',
    browser: './main.js',
    contributes: { chatSkills: [{ path: './forms/SKILL.md' }, { path: './review/SKILL.md' }] },
  }),
  'main.js': '',
  'review/SKILL.md': skillText('review', 'Never used.'),
  'forms/SKILL.md': skillText('forms', 'Read references/fields.md.'),
  'forms/references/fields.md': 'Name and date.',
};

test('skills are listed, activated, loaded, refined and rolled back @extra', async ({ launch, startServer }) => {
  const server = await startServer();
  const vscode = await launch({ files, extensions: [extension], settings: settingsFor(server) });
  const dialog = vscode.chat.getByRole('dialog');
  const lastRequest = () => JSON.stringify(server.requests.at(-1)!.body);
  const violations = async () => runAxe((await (await dialog.elementHandle())!.ownerFrame())!);
  await vscode.openChat();

  await enter(vscode, '/skills');
  await expect(dialog.getByRole('option')).toContainText([
    'review Use for: review',
    'forms Use for: forms',
    'python-analysis Analyze data',
    'the workspace outranks an extension',
    'It must start with front matter',
  ]);
  expect(await violations()).toEqual([]);
  await dialog.getByRole('combobox').press('Enter');
  await expect(button(vscode, 'Skill: review')).toBeVisible();

  server.reply({ calls: [{ name: 'skills_load', arguments: { name: 'forms' } }] });
  server.reply({
    calls: [{ name: 'skills_read_resource', arguments: { name: 'forms', path: 'references/fields.md' } }],
  });
  server.reply({ text: 'Reviewed.' });
  await enter(vscode, 'Go');
  await expectEnding(vscode, 'Reviewed.');
  expect(lastRequest()).toMatch(/Look for regressions.*- references\/fields.md.*Name and date/);

  server.reply({ text: 'Look for regressions.\nRun the tests.' });
  await enter(vscode, '/refine review It should run the tests.');
  await expect(vscode.page.locator('.monaco-diff-editor')).toContainText('Run the tests.');
  await expect(messageBox(vscode)).toBeFocused();
  await expect(button(vscode, 'Send')).toBeVisible();
  await vscode.chat.getByRole('button', { name: /apply or discard$/ }).press('Enter');
  await button(vscode, 'Apply…').press('Enter');
  await expect(feed(vscode)).toContainText('to skill review');
  expect(await vscode.readFile(PATH)).toBe(files[PATH]);
  await button(vscode, 'Allow once').click();
  await expect(button(vscode, 'Send')).toBeVisible();
  server.reply({ text: 'Tested.' });
  await enter(vscode, 'Again');
  await expectEnding(vscode, 'Tested.');
  expect(lastRequest()).toContain('Run the tests.');

  await vscode.reload();
  await expectEnding(vscode, 'Tested.');
  await enter(vscode, '/refine history');
  await expect(dialog).toContainText('It should run the tests.');
  await expect(button(vscode, 'Skill: review')).toBeHidden();
  expect(await violations()).toEqual([]);
  await dialog.getByRole('button', { name: /^Roll back/ }).press('Enter');
  await button(vscode, 'Allow once').click();
  await expect.poll(() => vscode.readFile(PATH)).toBe(files[PATH]);
  expect(server.rejections).toEqual([]);
});
