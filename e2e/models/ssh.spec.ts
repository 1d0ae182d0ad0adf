import { startRelay, type Relay } from '../servers/relay';
import { button, enter, expect, lastRow } from '../specs/support/chat';
import { pickRemoteModel, closeToasts, hostsDialog, toast, trustHostKey, typeSecret } from '../specs/support/remote';
import { freePort } from './free-port';
import { WITHOUT_TOOLS } from './ollama';
import { PASSPHRASE, startOpenSsh, type OpenSsh } from './ssh-server';
import { test as base } from './with-ollama';

/* oxlint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern */
const test = base.extend<{ valve: Relay }, { ssh: OpenSsh }>({
  // Between sshd and Ollama, so that a fast machine cannot finish the reply that a test means to break.
  async valve({ ollama }, provide) {
    const relay = await startRelay(Number(new URL(ollama.origin).port));
    await provide(relay);
    await relay.close();
  },
  // Automatic, so that it comes before VS Code, which then knows no agent but this one.
  ssh: [
    async ({}, provide) => {
      const ssh = await startOpenSsh();
      process.env.SSH_AUTH_SOCK = ssh.agentPath;
      await provide(ssh);
      await ssh.stop();
    },
    { scope: 'worker', auto: true, timeout: 600_000 },
  ],
});

const SLOW = { timeout: 300_000 };

function hostSettings({ network, username }: OpenSsh, ollamaPort: number, signIn: object) {
  return {
    'outrigger.showDefaultProfiles': false,
    'outrigger.localServers': [],
    'outrigger.remoteHosts': [{ id: 'gpu', host: '127.0.0.1', port: network.port, username, ollamaPort, ...signIn }],
  };
}

test('a real model streams through OpenSSH, until the network drops @node', async ({ launch, ollama, valve, ssh }) => {
  await ssh.serve(['ecdsa', 'ed25519']);
  const vscode = await launch({ settings: hostSettings(ssh, valve.port, { auth: 'agent' }) });
  const replies = vscode.chat.locator('.row-reply .markdown');
  await vscode.openChat();
  await enter(vscode, '/remote gpu');
  await trustHostKey(vscode, ssh.fingerprintOf('ed25519'));
  await toast(vscode, 'Connected to gpu.').getByRole('button', { name: 'Choose Model' }).click();
  await pickRemoteModel(vscode, 'gpu', WITHOUT_TOOLS);

  await test.step('a drop ends the reply that is under way', async () => {
    valve.stallAfter(/("done":false[^]*?){5}/);
    await enter(vscode, 'Write a long story about a lighthouse.');
    await expect(replies.first()).toContainText(/\w{3}/, SLOW);
    ssh.network.cut();
    await expect(lastRow(vscode)).toContainText('not connected');
    await expect(button(vscode, 'Send')).toBeVisible();
  });

  await test.step('after Reconnect, the same chat gets a whole reply', async () => {
    await toast(vscode, 'The connection to gpu was lost').getByRole('button', { name: 'Reconnect' }).click();
    await expect(toast(vscode, 'Connected to gpu.')).toBeVisible();
    await closeToasts(vscode);
    await enter(vscode, 'What is the capital of France?');
    await expect(replies.nth(1)).toContainText(/\w{3}/, SLOW);
    await expect(button(vscode, 'Send')).toBeVisible(SLOW);
    // A small model may ramble. Any other card is a fault of ours.
    await expect(vscode.chat.locator('.row-notice').filter({ hasNotText: 'output limit' })).toHaveCount(1);
    console.log(`${ollama.source}, through OpenSSH:`, await replies.allInnerTexts());
  });
});

test('OpenSSH’s keys and refusals are understood @node', async ({ launch, valve, ssh }) => {
  await ssh.serve(['ecdsa']);
  const signIn = { auth: 'key', keyFile: ssh.keyFile };
  const vscode = await launch({ settings: hostSettings(ssh, valve.port, signIn) });
  const dialog = hostsDialog(vscode);
  await vscode.openChat();
  await enter(vscode, '/remote');
  await button(vscode, 'Connect gpu').click();
  await trustHostKey(vscode, ssh.fingerprintOf('ecdsa'));
  await typeSecret(vscode, 'Passphrase for', PASSPHRASE);
  await expect(dialog).toContainText(/No NVIDIA GPU was found|% load/);
  await button(vscode, 'Disconnect gpu').click();

  await test.step('a key of a better type is no change', async () => {
    await ssh.serve(['ed25519', 'ecdsa']);
    await button(vscode, 'Connect gpu').click();
    await expect(dialog.getByRole('status')).toHaveText('gpu: Connected');
    await button(vscode, 'Disconnect gpu').click();
  });

  const refusals: [Parameters<OpenSsh['serve']>, string][] = [
    [[['ecdsa'], 'AllowTcpForwarding no'], 'prohibits forwarding'],
    [[['ecdsa'], 'AuthorizedKeysFile none'], 'refused the key'],
    [[['ed25519']], `Offered: ssh-ed25519 ${ssh.fingerprintOf('ed25519')}`],
  ];
  for (const [server, problem] of refusals) {
    await ssh.serve(...server);
    await button(vscode, 'Connect gpu').click();
    await expect(dialog.getByRole('alert')).toContainText(problem);
  }

  await test.step('no Ollama is there', async () => {
    await ssh.serve(['ecdsa']);
    await vscode.updateSettings(hostSettings(ssh, await freePort(), signIn));
    await button(vscode, 'Connect gpu').click();
    await expect(dialog.getByRole('alert')).toContainText('No Ollama listens');
  });
});
