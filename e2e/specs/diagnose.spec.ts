import { runAxe } from '../pages/support/axe';
import { startSelfSignedServer } from '../servers/self-signed';
import { button, enter, expect, settingsFor, test } from './support/chat';

const KEY = 'plain-planted-words';

test('/diagnose finds what is wrong, leads to the fix, and gives a report to share @extra', async ({
  launch,
  startServer,
}, { project }) => {
  const isNode = project.name === 'node';
  let isSilent = true;
  const keyed = await startServer({ key: KEY, models: ['small'] });
  const slow = await startServer({ front: async () => isSilent, models: ['small'] });
  const noCors = await startServer({ dialects: ['no-cors'], models: ['small'] });
  const selfSigned = await startSelfSignedServer();
  try {
    const others = Object.entries({ slow, noCors, selfSigned }).map(([id, { origin }]) => ({ id, baseUrl: origin }));
    const vscode = await launch({ files: { 'a.ts': 'let a;' }, settings: settingsFor(keyed, {}, ...others) });
    await vscode.openChat();
    await enter(vscode, '/diagnose');
    const dialog = vscode.chat.getByRole('dialog', { name: 'Health check' });
    const check = (name: string) =>
      dialog.getByRole('listitem').filter({ has: vscode.chat.getByRole('heading', { name, exact: true }) });
    const server = ({ origin }: { origin: string }) => check(new URL(origin).host);

    await expect(server(keyed)).toContainText('needs an API key');
    await expect(server(slow)).toContainText('Checking…');
    await button(vscode, 'Cancel').click();
    await expect(server(slow)).toContainText('Cancelled');

    isSilent = false;
    await server(keyed).getByRole('button', { name: 'Set key' }).click();
    await vscode.quickInput.fill(KEY);
    await vscode.page.keyboard.press('Enter');
    await expect(server(keyed)).toContainText(`Passed${keyed.origin}/v1/chat/completions`);
    await expect(button(vscode, 'Check again')).toBeVisible();
    await expect(check('Host')).toContainText(isNode ? 'Node host' : 'Web Worker host');
    for (const name of ['Workspace trust', 'Storage', 'Secret storage', 'Search index'])
      await expect(check(name)).toContainText('Passed');
    await expect(check('GitHub')).toContainText('You have not signed in');
    await expect(check('WebGPU')).toContainText('This window has');
    await expect(check('Sandbox')).toContainText(isNode ? /ran in it|no working sandbox/ : 'runs no commands');
    await expect(server(noCors)).toContainText(isNode ? 'Passed' : 'CORS');
    await expect(server(selfSigned)).toContainText(isNode ? 'root certificate' : 'does not trust its certificate');
    await button(vscode, 'Next failure').click();
    await expect(server(isNode ? selfSigned : noCors)).toBeFocused();
    expect(await runAxe((await (await dialog.elementHandle())!.ownerFrame())!)).toEqual([]);

    await button(vscode, 'Copy report').click();
    await expect(button(vscode, 'Copied')).toBeVisible();
    const report = await vscode.page.evaluate(() => navigator.clipboard.readText());
    expect(report).toMatch(/^Outrigger health check: \d failed[^]*\[Passed\] Storage/);
    expect(report).not.toContain(KEY);
    expect([keyed, slow, noCors].flatMap(({ requests }) => requests)).toEqual([]);

    await button(vscode, 'Close').click();
    await vscode.runCommand('Outrigger: Diagnose Setup');
    await expect(server(slow)).toContainText('Passed');
  } finally {
    selfSigned.close();
  }
});
