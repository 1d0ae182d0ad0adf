import type { Locator } from '@playwright/test';
import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, settingsFor, test } from './support/chat';

const GUIDANCE = 'Look for bugs before style.';
const OUTPUT = 'Name the file of each finding.';
const INSTRUCTIONS = 'Read the whole diff twice.';

async function expectAccessible(dialog: Locator): Promise<void> {
  expect.soft(await runAxe((await (await dialog.elementHandle())!.ownerFrame())!)).toEqual([]);
}

test('a reviewer preset is saved, applied in another chat, inspected and cleared, across reloads @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer({ models: ['small', 'large'] });
  const vscode = await launch({
    files: {
      '.agents/skills/review/SKILL.md': `---\nname: review\ndescription: Reviews a change.\n---\n${INSTRUCTIONS}\n`,
      '.vscode/settings.json': '{"outrigger.agent.maxSteps": 0, "outrigger.instructions.maxCharacters": 900}',
    },
    settings: settingsFor(server, {}, { id: 'large', model: 'large' }),
  });
  const { chat, page } = vscode;
  const dialog = (name: string) => chat.getByRole('dialog', { name }).or(chat.getByRole('alertdialog', { name }));
  const row = (name: string) => dialog('Active configuration').getByRole('button', { name: new RegExp(`^${name} `) });
  async function ask(reply: string) {
    server.reply({ text: reply });
    await enter(vscode, 'Review this');
    await expectEnding(vscode, reply);
    const { model, reasoning_effort: effort, messages } = server.requests.at(-1)!.body;
    return { model, effort, text: JSON.stringify(messages) };
  }

  await vscode.openChat();
  await enter(vscode, '/model large');
  await expect(button(vscode, 'Model: large')).toBeVisible();
  await button(vscode, 'Reasoning effort: Auto').click();
  await chat.getByRole('option', { name: 'High', exact: true }).click();
  await enter(vscode, '/skill review');
  await expect(button(vscode, 'Skill: review')).toBeVisible();
  expect((await ask('By hand.')).text).toContain(INSTRUCTIONS);

  await chat.getByRole('button', { name: /^Attach/ }).click();
  await chat.getByRole('option', { name: 'Save as preset…' }).click();
  await expect(dialog('Save as preset')).toContainText('ModellargeReasoningHighSkillreview');
  for (const text of ['Careful reviewer', GUIDANCE, OUTPUT]) {
    await page.keyboard.insertText(text);
    await page.keyboard.press('Tab');
  }
  await expectAccessible(dialog('Save as preset'));
  await button(vscode, 'Save').press('Enter');
  await expect(dialog('Save as preset')).toBeHidden();

  await vscode.reload();
  await expect(button(vscode, 'Reasoning effort: High')).toBeVisible();
  await enter(vscode, '/config');
  await expect(row('Active skill')).toHaveText('Active skill None');
  await page.keyboard.press('Escape');
  await enter(vscode, '/new');
  await expect(button(vscode, 'Model: small')).toBeVisible();
  await enter(vscode, '/presets');
  await expect(button(vscode, 'Careful reviewer large · High · review')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(dialog('Careful reviewer')).toContainText(`SkillreviewGuidance${GUIDANCE}Output${OUTPUT}`);
  await expectAccessible(dialog('Careful reviewer'));
  await expect(button(vscode, 'Apply')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(dialog('Workflow presets')).toBeHidden();

  await button(vscode, 'Preset: Careful reviewer').click();
  await button(vscode, 'Duplicate Careful reviewer').click();
  await button(vscode, 'Rename Careful reviewer copy').click();
  await chat.getByRole('textbox', { name: 'Name' }).fill('Second look');
  await page.keyboard.press('Enter');
  await expect(dialog('Rename preset')).toBeHidden();
  await expectAccessible(dialog('Workflow presets'));
  await button(vscode, 'Delete Careful reviewer').click();
  await button(vscode, 'Delete').click();
  await expect(button(vscode, 'Second look large · High · review')).toBeFocused();

  await vscode.reload();
  await expect(button(vscode, 'Preset: Careful reviewer')).toBeVisible();
  const applied = await ask('With the preset.');
  expect(applied).toMatchObject({ model: 'large', effort: 'high' });
  for (const text of [INSTRUCTIONS, GUIDANCE, OUTPUT]) expect(applied.text).toContain(text);

  await vscode.runCommand('Outrigger: Inspect Active Configuration');
  await expect(row('Model')).toContainText('large Preset');
  await expect(row('Reasoning')).toHaveText('Reasoning High Preset');
  await expect(row('Steps a turn')).toContainText('80 Default The workspace’s value is ignored.');
  await expect(row('Instruction files')).toContainText('900 characters Workspace setting');
  await expectAccessible(dialog('Active configuration'));
  await row('Active skill').click();
  await expect(page.getByRole('tab', { name: 'SKILL.md' })).toBeVisible();

  await vscode.runCommand('Outrigger: Clear Preset Overrides');
  await expect(button(vscode, 'Model: small')).toBeVisible();
  await expect(chat.getByRole('button', { name: /^(Preset|Skill):/ })).toHaveCount(0);
  const cleared = await ask('Without it.');
  expect(cleared).toMatchObject({ model: 'small', effort: undefined });
  expect(cleared.text).toContain("the user's preset were removed");
  expect(server.rejections).toEqual([]);

  await enter(vscode, '/config');
  await row('Steps a turn').click();
  await expect(page.locator('[data-id="searchResultModel_outrigger_agent_maxSteps"]')).toBeVisible();
});
