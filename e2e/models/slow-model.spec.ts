import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import { button, enter, expect, expectEnding, settingsFor, test } from '../specs/support/chat';

/** Node's own limits are 300 seconds. */
const SILENCE_MS = 310_000;

/** Tunnels to `target` alone. */
async function startProxy(target: URL) {
  const proxy = createServer((_, response) => response.writeHead(403).end());
  const state = { tunnels: 0 };
  proxy.on('connect', ({ url }, client) => {
    if (url !== target.host) return void client.destroy();
    state.tunnels++;
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(Number(target.port), target.hostname), client, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return { state, origin: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, close: () => proxy.close() };
}

test('a model may be silent for over five minutes, also through VS Code’s proxy @node', async ({
  launch,
  startServer,
}) => {
  // VS Code never sends 127.0.0.1 through a proxy.
  const [direct, proxied] = [await startServer(), await startServer({ address: '127.0.0.2' })];
  const proxy = await startProxy(new URL(proxied.origin));
  const cases = [
    { id: 'direct-headers', provider: 'ollama', server: direct, holdAfter: '' },
    { id: 'direct-body', provider: 'openai-compatible', server: direct, holdAfter: 'Slow but' },
    { id: 'proxied-headers', provider: 'openai-compatible', server: proxied, holdAfter: '' },
    { id: 'proxied-body', provider: 'anthropic', server: proxied, holdAfter: 'Slow but' },
  ];
  const profiles = cases.map(({ id, provider, server }) => ({ id, label: id, provider, baseUrl: server.origin }));
  const vscode = await launch({ settings: { ...settingsFor(direct, ...profiles), 'http.proxy': proxy.origin } });
  await vscode.openChat();

  const replies = [];
  for (const { id, server, holdAfter } of cases) {
    const reply = server.reply({ text: `Slow but sure, ${id}.`, holdAfter });
    replies.push(reply);
    await enter(vscode, `/model ${id}`);
    await expect(button(vscode, `Model: ${id}`)).toBeVisible();
    await enter(vscode, `Ask ${id}`);
    await reply.held;
    await vscode.runCommand('Outrigger: New Chat');
    await expect(vscode.chat.getByRole('article')).toHaveCount(0);
  }
  expect(proxy.state.tunnels).toBeGreaterThanOrEqual(2);

  await pause(SILENCE_MS);
  for (const reply of replies) reply.release();
  for (const { id } of cases) {
    await vscode.runCommand('Outrigger: Chat History');
    await vscode.chat.getByRole('dialog').getByText(`Ask ${id}`).click();
    await expectEnding(vscode, `Slow but sure, ${id}.`);
  }
  expect([direct.requests.length, proxied.requests.length]).toEqual([2, 2]);
  proxy.close();
});
