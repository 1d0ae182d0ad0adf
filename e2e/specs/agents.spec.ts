import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAxe } from '../pages/support/axe';
import { startAgent } from '../servers/a2a';
import { button, enter, expect, expectEnding, feed, lastRow, messageBox, test } from './support/chat';

test('with no model, a routed agent survives a cut connection, and its file is reviewed @extra', async ({ launch }) => {
  const agent = await startAgent();
  try {
    agent.token = 'agent-token';
    const vscode = await launch({
      files: { 'NOTES.md': 'Old\n' },
      settings: { 'outrigger.a2aAgents': [agent.setting] },
    });
    const { chat, page } = vscode;
    const axe = async () => runAxe((await (await messageBox(vscode).elementHandle())!.ownerFrame())!);
    await vscode.openChat();

    await messageBox(vscode).fill('Draft the release notes');
    await expect(button(vscode, 'Use Scribe: Release notes')).toBeVisible();
    await messageBox(vscode).fill('#rel');
    await messageBox(vscode).press('Enter');
    await button(vscode, 'Messages go to Scribe: Release notes').click();
    await expect(chat.getByRole('dialog', { name: 'Remote agents' })).toBeVisible();
    expect(await axe()).toEqual([]);
    await button(vscode, 'Close').click();
    await button(vscode, 'Draft the notes for 2.0').click();

    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    agent.scripts.push(async ({ say, file, status }) => {
      say('First half, ');
      await held;
      say('second half.');
      file('NOTES.md', 'New\n');
      status('INPUT_REQUIRED', 'Shall I publish?');
    });
    await messageBox(vscode).press('Enter');
    await expect(button(vscode, 'Allow once')).toBeVisible();
    await button(vscode, 'Allow once').click();
    const tokenBox = page.locator('.quick-input-widget input[type=password]');
    await tokenBox.fill(agent.token);
    await tokenBox.press('Enter');
    await expect(feed(vscode)).toContainText('First half,');
    agent.cut();
    await expect(chat.getByText('Asking Scribe how its task stands').first()).toBeVisible();
    release();
    await expect(lastRow(vscode)).toContainText('These files come from Scribe.');
    await expect(feed(vscode)).toContainText('First half, second half.');
    await button(vscode, 'Allow once').click();
    await expectEnding(vscode, 'Edit NOTES.md');
    expect(readFileSync(join(vscode.folder, 'NOTES.md'), 'utf8')).toBe('New\n');
    expect(agent.executions).toHaveLength(1);
    expect(await axe()).toEqual([]);

    await vscode.reload();
    agent.scripts.push(({ say }) => say('Published.'));
    await expect(button(vscode, 'Stop sending to Scribe')).toBeVisible();
    await enter(vscode, 'Yes');
    await button(vscode, 'Allow once').click();
    await expectEnding(vscode, 'Published.');
    expect(agent.executions.map(({ taskId }) => taskId)).toEqual(Array(2).fill(agent.executions[0]!.taskId));
  } finally {
    await agent.close();
  }
});
