import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, lastRow, settingsFor } from './support/chat';
import { test } from './support/github';

const plugin = (version: string) => ({
  'kit/.claude-plugin/plugin.json': JSON.stringify({ name: 'kit', version, license: 'MIT' }),
  'kit/skills/review/SKILL.md': `---\nname: review\ndescription: Reviews by the rules of ${version}.\n---\nBe thorough.`,
  'kit/skills/review/references/ship.md': { link: '../../../commands/ship.md' },
  'kit/commands/ship.md': 'Ship $ARGUMENTS',
  'kit/hooks/hooks.json': '{}',
});

test('a user installs a bundle, the agent updates it under Auto, and the user uninstalls it @extra', async ({
  launch,
  startServer,
  github,
}) => {
  const [first, second] = [github.commit('ada/tools', plugin('1.0')), github.commit('ada/tools', plugin('2.0'))];
  const server = await startServer();
  const vscode = await launch({
    settings: {
      ...settingsFor(server),
      'outrigger.github.apiUrl': github.apiUrl,
      'outrigger.toolApprovalMode': 'auto',
    },
  });
  const list = vscode.chat.getByRole('dialog', { name: 'Skill bundles' });
  const review = vscode.chat.getByRole('alertdialog');
  const violations = async () => runAxe((await (await vscode.chat.locator('body').elementHandle())!.ownerFrame())!);
  const sent = () => JSON.stringify(server.requests.at(-1)!.body.messages);

  await vscode.runCommand('Outrigger: Manage Skill Bundles');
  await button(vscode, 'Install from GitHub…').press('Enter');
  const repository = vscode.chat.getByRole('textbox', { name: 'Repository' });
  await expect(repository).toBeFocused();
  await repository.fill('https://github.com/ada/tools/tree/main/kit');
  await repository.press('Enter');
  await expect(vscode.chat.getByRole('alert')).toContainText('full SHA');
  expect(await violations()).toEqual([]);
  await repository.fill(`https://github.com/ada/tools/tree/${first}/kit`);
  await repository.press('Enter');
  await expect(review).toContainText(`ada/tools@${first}:kit`);
  await expect(review).toContainText('hooks/hooks.json: Native hooks never run.');
  await expect(review.getByRole('button', { name: 'Cancel' })).toBeFocused();
  expect(await violations()).toEqual([]);
  await button(vscode, 'Install').press('Enter');
  await expect(list).toContainText('kit 1.0');
  await expect(button(vscode, 'Install from GitHub…')).toBeFocused();
  expect(await violations()).toEqual([]);

  await vscode.reload();
  const source = { repository: 'ada/tools', commit: second, subpath: 'kit' };
  server.reply({ calls: [{ name: 'skills_preview_install', arguments: source }] });
  server.reply(() => {
    const planId = /planId\W+(\w{16})/.exec(sent())?.[1];
    return { calls: [{ name: 'skills_update_installation', arguments: { name: 'kit', planId } }] };
  });
  server.reply({ text: 'It is up to date.' });
  await enter(vscode, 'Update the kit');
  await button(vscode, 'Allow once').click();
  await expect(lastRow(vscode)).toContainText(
    new RegExp(`Old pin.*${first}.*New pin.*${second}.*Old digest.*New digest`),
  );
  expect(sent()).toContain('by the rules of 1.0');
  await button(vscode, 'All contents').click();
  await expect(lastRow(vscode)).toContainText('skills/review/references/ship.md');
  expect(await violations()).toEqual([]);
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'It is up to date.');
  expect(sent()).toContain('by the rules of 2.0');

  await enter(vscode, '/bundles');
  await expect(list).toContainText('kit 2.0');
  await button(vscode, 'Uninstall kit').press('Enter');
  await button(vscode, 'Uninstall').press('Enter');
  await expect(list).toContainText('No bundle is installed.');
  await expect(button(vscode, 'Install from GitHub…')).toBeFocused();
  expect(server.rejections).toEqual([]);
});
