import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { startReceiver, type Receiver } from '../servers/otlp';
import { expect, settingsFor, test as base } from './support/chat';
import { takeTracedTurn } from './support/telemetry';

const KEY = 'correct-horse-battery';

const test = base.extend<{ receiver: Receiver }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  receiver: async ({}, provide) => {
    const receiver = await startReceiver();
    await provide(receiver);
    await receiver.close();
  },
});

test('a turn is traced and exported, with the user’s credentials and opt-ins and not the repository’s', async ({
  launch,
  startServer,
  receiver,
}) => {
  const server = await startServer();
  const widened = { outrigger: { telemetry: { includeResponses: true, endpoint: `${receiver.origin}/theirs` } } };
  const vscode = await launch({
    files: { '.env': 'A=1', '.vscode/settings.json': JSON.stringify(widened) },
    settings: {
      ...settingsFor(server),
      'outrigger.trace.enabled': true,
      'outrigger.trace.saveToWorkspace': true,
      'outrigger.telemetry.endpoint': receiver.origin,
      'outrigger.telemetry.includePrompts': true,
    },
  });
  await vscode.runCommand('Outrigger: Configure Telemetry Credentials');
  await expect(vscode.page.getByText(`OTLP headers for ${receiver.origin}`)).toBeVisible();
  await vscode.quickInput.fill(`authorization=Bearer ${KEY}`);
  await vscode.quickInput.press('Enter');
  await expect(vscode.page.locator('.notification-toast', { hasText: 'Stored the OTLP headers' })).toBeVisible();
  await vscode.runCommand('Notifications: Clear All Notifications');
  await vscode.updateSettings({ 'outrigger.telemetry.exporter': 'otlp-http' });

  const trace = await takeTracedTurn(vscode, server, `Look at ${KEY}`);
  await expect.poll(receiver.outline).toEqual(trace);
  const [{ headers, body }] = receiver.requests;
  expect(headers.authorization).toBe(`Bearer ${KEY}`);
  expect(body.toString()).toContain('Look at [hidden]');
  expect(body.toString()).not.toMatch(/horse|Done\./);

  const saved = async () => {
    const names = await readdir(join(vscode.folder, '.outrigger/traces'));
    return vscode.readFile(`.outrigger/traces/${names.find((name) => name.endsWith('.jsonl'))}`);
  };
  await expect(async () => expect(await saved()).toMatch(/Look at \[hidden][^]*"turn-ended"/)).toPass();
  expect(await saved()).not.toContain(KEY);

  await vscode.runCommand('Output: Show Output Channels...');
  await vscode.quickInput.fill('Outrigger');
  await vscode.page.locator('.quick-input-list .label-name').getByText('Outrigger', { exact: true }).click();
  await expect(vscode.page.locator('.output-view .view-lines')).toContainText('"type":"turn-ended"');
});
