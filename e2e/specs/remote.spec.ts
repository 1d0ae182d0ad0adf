import { runAxe } from '../pages/support/axe';
import { OllamaLibrary } from '../servers/ollama-library';
import { newKeyPair, SSH_USER, startSshServer, type SshServer } from '../servers/ssh-server';
import { button, enter, expect, expectEnding, lastRow, settingsFor, test as base } from './support/chat';
import { closeToasts, hostsDialog, pickRemoteModel, toast, trustHostKey, typeSecret } from './support/remote';

const PASSWORD = 'correct horse';

const test = base.extend<{ ssh: SshServer }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  ssh: async ({}, provide) => {
    const ssh = await startSshServer({ password: PASSWORD, output: { text: 'NVIDIA L4, 6144, 23034, 37\n' } });
    await provide(ssh);
    await ssh.close();
  },
});

test('a GPU host is added, trusted, used and lost, where there is SSH @extra', async ({ launch, startServer, ssh }) => {
  // The laptop has a model of the same name, which must never answer in the host's place.
  const laptop = await startServer({ models: ['big'] });
  const library = new OllamaLibrary([{ name: 'big:latest' }], [{ name: 'bigger:70b' }]);
  const remote = await startServer({ front: library.front });
  const ollamaPort = Number(new URL(remote.origin).port);
  ssh.options.ollamaPort = ollamaPort;
  const vscode = await launch({ settings: settingsFor(laptop, { provider: 'ollama', model: 'big' }) });
  const { chat, page } = vscode;
  const dialog = hostsDialog(vscode);
  await vscode.openChat();
  await enter(vscode, '/remote');

  if (vscode.host === 'web') {
    await expect(chat.getByText('Outrigger cannot use SSH here')).toBeVisible();
    await vscode.runCommand('Outrigger: Connect to Remote GPU Host');
    await expect(page.getByText('Outrigger cannot use SSH here').first()).toBeVisible();
    return;
  }

  await test.step('the host is added in the dialog', async () => {
    await button(vscode, 'Add host…').press('Enter');
    await expect(chat.getByRole('textbox', { name: 'Host' })).toBeFocused();
    const fields = { Host: '127.0.0.1', 'SSH port': ssh.port, User: SSH_USER, 'Ollama port': ollamaPort, Name: 'gpu' };
    for (const [name, value] of Object.entries(fields)) await chat.getByRole('textbox', { name }).fill(String(value));
    await chat.getByRole('combobox', { name: 'Sign in with' }).click();
    await chat.getByRole('option', { name: 'Password' }).click();
    await button(vscode, 'Save').click();
    await expect(dialog).toContainText('Not connected');
    expect(ssh.counts.total).toBe(0);
  });

  await test.step('its key is confirmed, and a wrong password is asked for again', async () => {
    await button(vscode, 'Connect gpu').press('Enter');
    await trustHostKey(vscode, ssh.options.hostKeys[0]!.fingerprint);
    await typeSecret(vscode, `Password for ${SSH_USER}@127.0.0.1`, 'wrong');
    await typeSecret(vscode, 'The host refused the last one', PASSWORD);
    await expect(dialog).toContainText('NVIDIA L4 · 6.0/22.5 GiB · 37% load');
    await expect(button(vscode, 'Disconnect gpu')).toBeFocused();
    expect(await runAxe((await (await dialog.elementHandle())!.ownerFrame())!)).toEqual([]);
    expect(JSON.stringify(await vscode.readSettings())).not.toContain(PASSWORD);
    await button(vscode, 'Choose model…').click();
    await expect(chat.getByRole('group', { name: 'gpu (SSH)' })).toContainText('NVIDIA L4');
    await pickRemoteModel(vscode, 'gpu', 'big');
  });

  await test.step('a model is pulled to the host', async () => {
    await enter(vscode, '/models');
    await expect(chat.getByRole('combobox', { name: 'Server' })).toContainText('gpu (SSH)');
    const name = chat.getByRole('textbox', { name: 'Pull a model' });
    await name.fill('bigger:70b');
    await name.press('Enter');
    const pull = await library.nextPull();
    pull.progress(1e9);
    await expect(chat.getByRole('list', { name: 'Pulls' })).toContainText('25%');
    pull.finish();
    await page.keyboard.press('Escape');
  });

  await test.step('a drop fails the reply, and takes the models away until Reconnect', async () => {
    remote.reply({ text: 'Half of a reply, and the rest', holdAfter: 'Half of a reply' });
    await enter(vscode, 'Hello');
    await expect(lastRow(vscode)).toContainText('Half of a');
    ssh.cut();
    await expectEnding(vscode, 'not connected');
    await enter(vscode, '/model');
    await expect(chat.getByRole('group', { name: new URL(laptop.origin).host })).toBeVisible();
    await expect(chat.getByRole('group', { name: 'gpu (SSH)' })).toHaveCount(0);
    await page.keyboard.press('Escape');
    await toast(vscode, 'The connection to gpu was lost').getByRole('button', { name: 'Reconnect' }).click();
    await expect(toast(vscode, 'Connected to gpu.')).toBeVisible();
    await closeToasts(vscode);
    remote.reply({ text: 'Back again.' });
    await enter(vscode, 'Hello?');
    await expectEnding(vscode, 'Back again.');
  });

  await test.step('a new window connects only when asked, and refuses a changed key', async () => {
    const { total } = ssh.counts;
    await vscode.reload();
    await vscode.openChat();
    await enter(vscode, 'Still there?');
    await expectEnding(vscode, 'not connected');
    expect([ssh.counts.total, laptop.requests]).toEqual([total, []]);

    await ssh.replaceHostKeys(newKeyPair());
    ssh.signIns.length = 0;
    await enter(vscode, '/remote gpu');
    await toast(vscode, 'has changed').getByRole('button', { name: 'Show Hosts' }).click();
    await expect(dialog.getByRole('alert')).toContainText('Forget host key');
    expect(ssh.signIns).toEqual([]);

    await button(vscode, 'Remove gpu').press('Enter');
    await button(vscode, 'Remove').press('Enter');
    await expect(dialog.getByRole('listitem')).toHaveCount(0);
    await expect(button(vscode, 'Add host…')).toBeFocused();
  });
});
