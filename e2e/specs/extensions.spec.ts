import { join } from 'node:path';
import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, feed, settingsFor, test } from './support/chat';

const ID = 'outrigger-test.companion';

test('a companion extension contributes tools, and uses the API for as long as the user allows it', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const settings = settingsFor(server, { model: 'gpt-6-luna', api: 'responses', prices: { input: 10, output: 10 } });
  const vscode = await launch({ settings, extensions: [join(__dirname, '../servers/companion-extension')] });
  const { chat, page } = vscode;
  const status = page.locator(`.statusbar-item[id^="${ID}"]`);
  const question = page.locator('.monaco-dialog-box');
  const answer = (name: string) => question.getByRole('button', { name, exact: true }).click();
  const violations = async () => runAxe((await (await feed(vscode).elementHandle())!.ownerFrame())!);
  await vscode.openChat();

  await test.step('the model calls a tool, and only the call starts its extension', async () => {
    const call = (harbour: string) => ({ name: 'extension_tide_table', arguments: { harbour } });
    server.reply({ calls: [call('Brest'), call('Atlantis')] });
    server.reply({ text: 'At noon.' });
    await enter(vscode, 'When is high tide at the harbour?');
    await expect(feed(vscode)).toContainText(`From Tide Companion (${ID})`);
    await expect(status).toHaveCount(0);
    expect.soft(await violations()).toEqual([]);
    await button(vscode, 'Allow once').click();
    await expect(chat.getByRole('definition')).toHaveText('Atlantis');
    await button(vscode, 'Allow once').click();
    await expectEnding(vscode, 'At noon.');
    await expect(feed(vscode)).toContainText('NO_HARBOUR: It sank.');
    const sent = JSON.stringify(server.requests.at(-1)!.body).replaceAll('\\"', '"');
    expect(sent).toMatch(/<untrusted-\w+>\\nHigh tide at Brest is at noon.\\n{.*"metres": 6.5/);
    expect(sent).toContain('data:image/png;base64,');
    expect(sent).toContain(
      '{"code":"NO_HARBOUR","recoverable":true,"message":"It sank.","details":{"nearest":"Brest"}}',
    );
  });

  await test.step('VS Code puts a tool’s own question, and Stop reaches the tool', async () => {
    for (const choice of ['Cancel', 'Yes']) {
      await enter(vscode, '/tool extension/book_mooring {}');
      await button(vscode, 'Allow once').click();
      await expect(question).toContainText('Book the mooring?');
      await answer(choice);
      if (choice === 'Cancel') await expectEnding(vscode, 'Cancelled in VS Code');
    }
    await expect(status).toHaveText('Booking');
    await button(vscode, 'Stop').click();
    await expect(status).toHaveText('Booking cancelled');
    await expectEnding(vscode, 'Cancelled: Run book_mooring');
  });

  await test.step('the API asks once, and its usage outlives a reload', async () => {
    server.reply({ text: 'It is rising.' });
    await vscode.runCommand('Ask About the Tide');
    await expect(question).toContainText(`Let the extension Tide Companion (${ID}) use your Outrigger models?`);
    await expect(question.getByRole('button', { name: 'Don’t Allow' })).toBeFocused();
    await answer('Allow');
    await expect(status).toHaveText('It is rising. 0.75');
    await vscode.reload();
    server.reply({ text: 'Still rising.' });
    await vscode.runCommand('Ask About the Tide');
    await expect(status).toHaveText('Still rising. 0.75');
  });

  await vscode.runCommand('Outrigger: Manage Model Access');
  const caller = chat.getByRole('region', { name: ID });
  await expect(caller.getByRole('definition')).toHaveText(['Allowed', '4', /^\d+$/, /^\d+$/, /^≈\$0\.\d+$/]);
  expect.soft(await violations()).toEqual([]);
  await button(vscode, `Revoke ${ID}`).press('Enter');
  await expect(button(vscode, `Allow ${ID}`)).toBeFocused();
  await vscode.runCommand('Ask About the Tide');
  await expect(status).toHaveText('OutriggerError access-denied');
  expect(server.rejections).toEqual([]);
});
