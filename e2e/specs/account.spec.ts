import type { VsCode } from '../harness';
import { startLiteLlm } from '../servers/gateways/litellm';
import { startOpenRouter } from '../servers/gateways/openrouter';
import { button, enter, expect, expectEnding, settingsFor, test } from './support/chat';

// Real gateways use https. The fakes use http on an address that VS Code's policy keeps from its Web Worker.
test.use({ bypassCSP: ({ host }, provide) => provide(host === 'web') });

const gateways: { close(): Promise<void> }[] = [];
test.afterEach(() => Promise.all(gateways.splice(0).map((gateway) => gateway.close())));

/** The fake gateways agree at once, and send the new tab back to VS Code. */
async function signIn(vscode: VsCode): Promise<void> {
  await button(vscode, 'Sign in').click();
  const question = vscode.page.getByRole('dialog').filter({ hasText: 'external website' });
  await question.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(button(vscode, 'Sign out')).toBeVisible();
}

test('signing in gives a key that chats use and the page never sees, until it is signed out @extra', async ({
  launch,
}) => {
  const gateway = await startOpenRouter();
  gateways.push(gateway);
  const vscode = await launch({ settings: settingsFor(gateway, { baseUrl: gateway.baseUrl, model: 'test-model' }) });
  const account = vscode.chat.getByRole('dialog', { name: 'Account & usage' });
  await vscode.openChat();
  await vscode.chat.locator('body').evaluate((body) => {
    window.addEventListener('message', ({ data }) => (body.dataset.heard += JSON.stringify(data)));
  });
  await vscode.runCommand('Outrigger: Account & Usage');
  await signIn(vscode);
  await expect(account).toContainText('$74.50 left');
  await button(vscode, 'Close').click();

  const reply = gateway.reply({ text: 'Hello there.', holdAfter: 'Hello' });
  await enter(vscode, 'Hello');
  await reply.held;
  await vscode.runCommand('Outrigger: Account & Usage');
  await expect(account).toContainText('$74.50 left');
  gateway.key.limit_remaining = 74;
  reply.release();
  await expect(account).toContainText('$74.00 left');
  const heard = await vscode.chat.locator('body').getAttribute('data-heard');
  expect(heard).toContain('OpenRouter');
  expect(heard).not.toContain('sk-or');

  await button(vscode, 'Sign out').click();
  await expect(account).toContainText('Sign in or set a key');
  await button(vscode, 'Close').click();
  await enter(vscode, 'Again');
  await expectEnding(vscode, 'needs an API key');
});

test('a spent budget is named in the chat and in the account, and another model carries on @extra', async ({
  launch,
  startServer,
}) => {
  const [gateway, other] = [await startLiteLlm(), await startServer()];
  gateways.push(gateway);
  const settings = settingsFor(
    gateway,
    { model: 'test-model' },
    { id: 'spare', model: 'spare', baseUrl: other.origin },
  );
  const vscode = await launch({ settings });
  gateway.info.spend = 10.2;
  await vscode.openChat();
  await enter(vscode, '/account');
  await signIn(vscode);
  await expect(vscode.chat.getByRole('dialog')).toContainText('This key Used up $10.20 of $10.00 spent.');
  await button(vscode, 'Close').click();

  await enter(vscode, 'Hello');
  await expectEnding(vscode, 'This key’s budget');
  other.reply({ text: 'Carrying on.' });
  await button(vscode, 'Choose model').click();
  await vscode.chat.getByRole('option', { name: 'spare' }).click();
  await button(vscode, 'Retry').click();
  await expectEnding(vscode, 'Carrying on.');
  expect(gateway.visits.filter(({ url }) => url.pathname.endsWith('/completions'))).toHaveLength(1);
});
