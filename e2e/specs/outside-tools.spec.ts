import { png } from '../../extension/testing/images';
import { runAxe } from '../pages/support/axe';
import { startMcpServer } from '../servers/mcp';
import { button, enter, expect, expectEnding, lastRow, settingsFor, test } from './support/chat';

test('among hundreds of tools, one runs by hand, one gets a rule, and a refused one is switched off @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const image = { type: 'image', mimeType: 'image/png', data: png(120, 60).toString('base64') } as const;
  const mcp = await startMcpServer((tools) => {
    const answer = () => ({ content: [{ type: 'text', text: 'A grey sky.' } as const, image] });
    for (let number = 0; number < 500; number++) tools.registerTool(`op${number}`, { description: 'Idle.' }, answer);
    tools.registerTool('forecast', { description: 'Gives the weather.' }, answer);
  });
  try {
    const vscode = await launch({
      files: { 'a.txt': '' },
      settings: { ...settingsFor(server), 'outrigger.mcpServers': [{ name: 'sky', url: mcp.url }] },
    });
    const { chat } = vscode;
    const audit = async () =>
      expect(await runAxe((await (await chat.owner().elementHandle())!.contentFrame())!)).toEqual([]);

    await vscode.openChat();
    // `/tool` waits only three seconds for a server that is still connecting.
    await enter(vscode, '/mcp');
    const servers = chat.getByRole('dialog', { name: 'MCP servers' });
    await expect(servers).toContainText('1 of 1 connected.');
    await button(vscode, 'Close').click();
    await expect(servers).toBeHidden();
    await enter(vscode, '/tool sky/op7 {}');
    await button(vscode, 'Allow once').click();
    await expectEnding(vscode, 'A grey sky.');
    await expect(lastRow(vscode).getByRole('img', { name: 'Image 1 from mcp/sky/op7', exact: true })).toBeVisible();

    // It is tried with each kind of schema, with the image and without.
    for (let tries = 0; tries < 4; tries++) {
      server.reply({ status: 400, message: "Invalid schema for function 'mcp_sky_forecast'." });
    }
    await enter(vscode, 'How is the weather?');
    await expectEnding(vscode, 'refused the tool mcp/sky/forecast');
    await audit();
    server.reply({ text: 'I cannot tell.' });
    await button(vscode, 'Switch off this tool').click();
    await expectEnding(vscode, 'I cannot tell.');
    expect(JSON.stringify(server.requests.at(-1)!.body.tools)).not.toContain('mcp_sky_forecast');

    await enter(vscode, '/permissions');
    const dialog = chat.getByRole('dialog', { name: 'Tool permissions' });
    for (const [field, option] of [
      ['Source', mcp.url],
      ['Tool', 'mcp/sky/op2'],
      ['Rule', 'Always deny'],
    ] as const) {
      await dialog.getByRole('combobox', { name: field }).click();
      await chat.getByRole('option', { name: option }).first().click();
    }
    await expect(dialog.getByRole('listitem')).toHaveText(['mcp/sky/op2 Always deny in this workspace']);
    await audit();
  } finally {
    await mcp.close();
  }
});
