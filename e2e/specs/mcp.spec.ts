import { resolve } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { Locator } from '@playwright/test';
import * as z from 'zod';
import { runAxe } from '../pages/support/axe';
import { startMcpServer, type LoopbackMcpServer } from '../servers/mcp';
import {
  button,
  enter,
  expect,
  expectEnding,
  feed,
  lastRow,
  messageBox,
  settingsFor,
  test as base,
} from './support/chat';

const EVERYTHING = resolve('node_modules/@modelcontextprotocol/server-everything/dist/index.js');

function addTools(server: McpServer): void {
  server.registerTool(
    'book',
    { description: 'Books a table.', inputSchema: { place: z.string() } },
    async ({ place }, { requestId }) => {
      const properties = {
        guests: { type: 'integer', title: 'Guests', minimum: 1, default: 2 },
        outside: { type: 'boolean', title: 'Outside' },
      } as const;
      const form = {
        message: `For how many at ${place}?`,
        requestedSchema: { type: 'object', properties, required: ['guests'] },
      };
      const answer = await server.server.elicitInput(form, { relatedRequestId: requestId });
      return { content: [{ type: 'text', text: `${answer.action} ${Object.values(answer.content ?? {})}` }] };
    },
  );
}

const test = base.extend<{ tables: LoopbackMcpServer }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  tables: async ({}, provide) => {
    const server = await startMcpServer(addTools);
    await provide(server);
    await server.close();
  },
});

async function expectAccessible(part: Locator): Promise<void> {
  expect.soft(await runAxe((await (await part.elementHandle())!.ownerFrame())!)).toEqual([]);
}

test('a workspace’s server works over HTTP once the user allows it', async ({ launch, startServer, tables }) => {
  const model = await startServer();
  const vscode = await launch({
    files: { '.vscode/mcp.json': JSON.stringify({ servers: { tables: { type: 'http', url: tables.url } } }) },
    settings: settingsFor(model),
  });
  const dialog = vscode.chat.getByRole('dialog');
  // The toast comes as the view opens, and may expire before its page has loaded.
  await vscode.runCommand('Outrigger: Open Chat');
  await vscode.page.locator('.notifications-toasts').getByRole('button', { name: 'Review' }).click();
  await expect(dialog).toContainText(tables.url);
  await expectAccessible(dialog);
  expect(tables.requests).toEqual([]);
  await button(vscode, 'Allow: tables').press('Enter');
  await button(vscode, 'Probe: tables').press('Enter');
  await expect(dialog).toContainText('It answered in');
  await vscode.page.keyboard.press('Escape');

  const book = { name: 'mcp_tables_book', arguments: { place: 'Luigi’s' } };
  model.reply({ calls: [book] });
  model.reply({ text: 'Booked.' });
  await enter(vscode, 'Book a table');
  await expect(lastRow(vscode)).toContainText(`${tables.url}placeLuigi’s`);
  await button(vscode, 'Allow once').click();
  await expect(lastRow(vscode)).toContainText('The MCP server tables asks you');
  const guests = vscode.chat.getByRole('textbox', { name: 'Guests (required)' });
  await expect(guests).toHaveValue('2');
  await guests.fill('0');
  await button(vscode, 'Submit').click();
  await expect(vscode.chat.getByText('“Guests” takes a whole number, at least 1.').first()).toBeVisible();
  await expectAccessible(guests);
  await guests.fill('4');
  await vscode.chat.getByRole('radio', { name: 'Yes' }).click();
  await button(vscode, 'Submit').click();
  await expectEnding(vscode, 'Booked.');
  expect(JSON.stringify(model.requests.at(-1)!.body)).toMatch(/<untrusted-\w+>\\naccept 4,true/);

  await enter(vscode, '/mcp');
  await button(vscode, 'Withdraw consent: tables').click();
  await expect(dialog).toContainText('Not allowed');
});

test('the reference server works over stdio', { tag: '@node' }, async ({ launch, startServer }) => {
  const model = await startServer();
  const everything = { name: 'everything', command: process.execPath, args: [EVERYTHING, 'stdio'] };
  const vscode = await launch({
    settings: { ...settingsFor(model), 'outrigger.toolApprovalMode': 'auto', 'outrigger.mcpServers': [everything] },
  });
  const dialog = vscode.chat.getByRole('dialog');
  await vscode.openChat();
  await vscode.runCommand('Outrigger: Manage MCP Servers');
  await expect(dialog).toContainText('1 of 1 connected.', { timeout: 30_000 });
  await dialog.getByText('Log', { exact: true }).click();
  await expect(dialog.getByText('Starting default (STDIO) server')).toBeVisible();
  await expectAccessible(dialog);
  await dialog.press('Escape');

  const call = (name: string, input = {}) => ({ name: `mcp_everything_${name}`, arguments: input });
  model.reply({ calls: [call('get-sum', { a: 2, b: 3 }), call('get-tiny-image')] });
  model.reply({ text: 'Five.' });
  await enter(vscode, 'Get the sum of 2 and 3, and a tiny image');
  await expectEnding(vscode, 'Five.');
  expect(JSON.stringify(model.requests.at(-1)!.body)).toContain('The sum of 2 and 3 is 5.');
  // It is too small for a model, so the card draws it.
  await expect(feed(vscode).locator('canvas')).toHaveAttribute('width', '20');

  await enter(vscode, '/everything:args-prompt Oslo');
  await expect(messageBox(vscode)).toHaveValue(/weather in Oslo/);
  await messageBox(vscode).pressSequentially(' @everything:archit');
  await vscode.chat.getByRole('option', { name: /^everything:architecture/ }).click();
  model.reply({ text: 'Cold.' });
  await messageBox(vscode).press('Enter');
  await expectEnding(vscode, 'Cold.');
  expect(JSON.stringify(model.requests.at(-1)!.body)).toMatch(
    /resource, everything:architecture.*<untrusted-.*in Oslo/,
  );

  model.reply({ calls: [call('trigger-long-running-operation', { duration: 300, steps: 1000 })] });
  await enter(vscode, 'Trigger a long running operation');
  await expect(lastRow(vscode)).toContainText(/\d%/);
  await button(vscode, 'Stop').click();
  await expect(button(vscode, 'Send')).toBeVisible();
});
