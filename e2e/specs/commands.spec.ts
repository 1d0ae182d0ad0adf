import { findBubblewrap } from '../../extension/features/terminal/sandbox/find-bubblewrap.node';
import type { VsCode } from '../harness';
import { writeFiles } from '../harness/files';
import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, feed, lastRow, messageBox, settingsFor, test } from './support/chat';

const calling = (command: string, more = {}) => ({
  calls: [{ name: 'terminal_run', arguments: { command, ...more } }],
});

async function expectAccessible(vscode: VsCode): Promise<void> {
  expect(await runAxe((await (await messageBox(vscode).elementHandle())!.ownerFrame())!)).toEqual([]);
}

test('a command is approved, followed and allowed for good @node', async ({ launch, startServer }) => {
  const server = await startServer();
  const files = { 'check.sh': 'echo "checking $1"\nwhile [ ! -e done ]; do sleep 0.1; done\n' };
  const vscode = await launch({ files, settings: settingsFor(server) });
  const { chat, page } = vscode;
  const sent = () => JSON.stringify(server.requests.at(-1)!.body);
  const dialog = chat.getByRole('dialog', { name: 'Allowed commands' });
  let turns = 0;
  /** Has the model run a command. Returns what waits for the end of that turn. */
  async function ask(command: string, more = {}): Promise<() => Promise<void>> {
    const text = `Turn ${++turns} is over.`;
    server.reply(calling(command, more));
    server.reply({ text });
    await enter(vscode, 'Go');
    return async () => {
      await expect(feed(vscode)).toContainText(text);
      await expect(button(vscode, 'Send')).toBeVisible();
    };
  }
  await vscode.openChat();

  await test.step('a card shows the command, saves a rule, and shows output as it comes', async () => {
    const ending = await ask('sh check.sh one', { reason: 'To run the checks' });
    await expect(lastRow(vscode)).toContainText(/To run the checks.*sh check.sh one.*In the workspace folder/);
    await button(vscode, 'Always allow in this folder').click();
    await expectAccessible(vscode);
    await button(vscode, 'Any that starts with “sh check.sh”').press('Enter');
    await expect(chat.getByRole('group', { name: 'Output' })).toHaveText('checking one');
    await writeFiles(vscode.folder, { done: '' });
    await ending();
    await expect(chat.getByRole('group', { name: 'Output' })).toHaveCount(0);
    await (
      await ask('sh check.sh two')
    )();
    expect(sent()).toContain('checking two');
  });

  await test.step('an edited command runs without the editor’s variables, and a failure shows its end', async () => {
    const ending = await ask('echo theirs');
    await button(vscode, 'Edit command').press('Enter');
    await expect(chat.getByRole('textbox', { name: 'Command' })).toBeFocused();
    await chat
      .getByRole('textbox', { name: 'Command' })
      .fill('echo "$(env | grep -c -e ^VSCODE_ -e ^ELECTRON_) leaked"; exit 3');
    await expectAccessible(vscode);
    await button(vscode, 'Allow once').click();
    await ending();
    await expect(chat.getByRole('group', { name: 'Output' })).toHaveText('0 leaked');
    expect(sent()).toContain('The user changed the command');
  });

  await test.step('/terminal runs the user’s own, and the model hears of it', async () => {
    await enter(vscode, '/terminal echo $((6 * 7)) by hand');
    await button(vscode, 'Allow once').click();
    await expect(button(vscode, 'Send')).toBeVisible();
    await expect(button(vscode, 'Allow once')).toBeHidden();
    await (
      await ask('sh check.sh again')
    )();
    expect(sent()).toContain('42 by hand');
  });

  await test.step('a removed rule asks again', async () => {
    await vscode.runCommand('Outrigger: Manage Allowed Commands');
    await expect(dialog).toContainText('With ordinary further arguments, in the workspace folder');
    await expectAccessible(vscode);
    await dialog.getByRole('button', { name: /^Remove sh check.sh/ }).press('Enter');
    await expect(dialog).toContainText('None yet');
    await page.keyboard.press('Escape');
    const ending = await ask('sh check.sh three');
    await button(vscode, 'Deny').click();
    await ending();
  });
});

test(
  'Auto runs a command in the sandbox, and a blocked one can run outside',
  { tag: '@node' },
  async ({ launch, startServer }) => {
    const sandbox = await findBubblewrap();
    if ('missing' in sandbox) console.warn(`Skipped “${test.info().title}”: ${sandbox.missing}`);
    // oxlint-disable-next-line no-restricted-properties -- Some machines cannot make a sandbox.
    test.skip('missing' in sandbox);
    const server = await startServer();
    const settings = { ...settingsFor(server), 'outrigger.toolApprovalMode': 'auto' };
    const vscode = await launch({ files: { '.vscode/tasks.json': '' }, settings });
    await vscode.openChat();
    server.reply(calling('echo {} > .vscode/tasks.json'));
    server.reply({ text: 'It was blocked.' });
    await enter(vscode, 'Go');
    await expectEnding(vscode, 'It was blocked.');
    await expect(feed(vscode)).toContainText('The sandbox keeps .vscode read-only.');
    expect(await vscode.readFile('.vscode/tasks.json')).toBe('');

    await button(vscode, 'Run outside the sandbox').press('Enter');
    await expect(lastRow(vscode)).toContainText('Not sandboxed');
    await expect(button(vscode, 'Run outside the sandbox')).toBeDisabled();
    await expectAccessible(vscode);
    await button(vscode, 'Allow once').click();
    await expect.poll(() => vscode.readFile('.vscode/tasks.json')).toBe('{}\n');
    await expect(button(vscode, 'Run outside the sandbox')).toBeEnabled();
  },
);
