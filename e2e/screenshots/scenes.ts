import type { VsCode } from '../harness';
import type { ModelServer } from '../servers/model-server';
import { button, enter, expect, expectEnding, lastRow, messageBox } from '../specs/support/chat';

export type Scenes = (vscode: VsCode, server: ModelServer, shoot: (scene: string) => Promise<void>) => Promise<void>;

export const FILES: Record<string, string> = {
  'AGENTS.md': 'Keep functions short.\n',
  'package.json': JSON.stringify({ name: 'shop', scripts: { test: 'node --test' } }),
  'src/price.js': 'exports.total = (cents) => cents;\n',
  'src/price.test.js': `const { equal } = require('node:assert/strict');
require('node:test')('takes a percentage off', () => equal(require('./price').total(2000, 10), 1800));\n`,
  '.agents/skills/release/SKILL.md': '---\nname: release\ndescription: Cuts a release of the shop\n---\nTag it.\n',
};

const call = (name: string, input: object) => ({ calls: [{ name, arguments: input }], pieceLength: 1000 });
const edit = (oldText: string, newText: string) =>
  call('workspace_replace_text', { path: 'src/price.js', oldText, newText });

const DIALOG_COMMANDS = [
  'Account & Usage',
  'Add Provider',
  'Analyze Tool Usage',
  'Chat History',
  'Choose Mode and Strategy',
  'Choose Model',
  'Configure Remote GPU Host',
  'Diagnose Setup',
  'Inspect Active Configuration',
  'Manage Allowed Commands',
  'Manage Lifecycle Hooks',
  'Manage MCP Servers',
  'Manage Model Access',
  'Manage Ollama Models',
  'Manage Skill Bundles',
  'Manage Tool Permissions',
  'Save as Preset',
  'Show Changes',
  'Show Commands and Keys',
  'Show Skills',
  'Show Terminal',
  'Workflow Presets',
];
const DIALOG_MESSAGES = [
  '/attach',
  '/compact inspect',
  '/context',
  '/search total',
  '/search chat discount',
  '/timeline',
];

export const emptyChat: Scenes = async (vscode, _server, shoot) => {
  await expect(vscode.chat.getByRole('heading', { name: 'What shall we work on?' })).toBeVisible();
  await shoot('empty chat');
  await messageBox(vscode).fill('/');
  await expect(vscode.chat.getByRole('listbox', { name: 'Suggestions' })).toBeVisible();
  await shoot('suggestions');
};

export const task: Scenes = async (vscode, server, shoot) => {
  const questions = [
    { question: 'How is a discount given?', choices: ['As a percentage', 'In cents'] },
    { question: 'Its name on the receipt?' },
  ];
  const markdown = '1. Add the discount to `src/price.js`\n2. Run the tests';
  server.reply(call('ui_ask_questions', { questions }));
  server.reply(call('ui_present', { kind: 'plan', title: 'Discounts', markdown }));
  await enter(vscode, '/plan Add a discount');
  await vscode.chat.getByRole('radio', { name: 'As a percentage' }).check();
  const name = vscode.chat.getByRole('group', { name: /receipt/ }).getByRole('textbox');
  await name.fill('Rebate');
  await shoot('questions');
  await name.press('Enter');
  await expect(button(vscode, 'Proceed')).toBeVisible();
  await shoot('plan');

  const todos = [
    { title: 'Add the discount', status: 'in_progress' },
    { title: 'Run the tests', status: 'pending' },
  ];
  server.reply(call('ui_manage_todos', { todos }));
  server.reply(edit('(cents) => cents', '(cents, percent) => cents - percent'));
  server.reply(call('terminal_run', { command: 'node --test' }));
  server.replyAlways({ text: 'The test fails: `cents - percent` is no percentage.' });
  await button(vscode, 'Proceed').click();
  await expect(button(vscode, 'Open diff')).toBeVisible();
  await enter(vscode, 'Round to whole cents');
  await expect(button(vscode, 'Remove')).toBeVisible();
  await shoot('edit and queue');
  await button(vscode, 'Remove').click();
  await button(vscode, 'Review').last().click();
  await dialog(vscode, 'review', shoot);
  await button(vscode, 'Allow once').click();
  await expect(lastRow(vscode)).toContainText('node --test');
  await expect(button(vscode, 'Allow once')).toBeVisible();
  await shoot('command');
  // The command, then its baseline.
  await expect(async () => {
    if (await button(vscode, 'Allow once').isVisible()) await button(vscode, 'Allow once').click();
    await expect(button(vscode, 'Send')).toBeVisible({ timeout: 500 });
  }).toPass({ timeout: 30_000 });
  await shoot('failed checks');
};

export const dialogs: Scenes = async (vscode, _server, shoot) => {
  for (const title of DIALOG_COMMANDS) {
    await vscode.runCommand(`Outrigger: ${title}`);
    await dialog(vscode, title, shoot);
  }
  for (const message of DIALOG_MESSAGES) {
    await enter(vscode, `${message} `);
    await dialog(vscode, message, shoot);
  }
};

export const errors: Scenes = async (vscode, server, shoot) => {
  await enter(vscode, '/new');
  await expect(vscode.chat.getByRole('article')).toHaveCount(0);
  server.reply({ text: 'The reply began, and then the line went dead', cutAfter: 'and then' });
  await enter(vscode, 'A reply that breaks off');
  await expect(button(vscode, 'Retry').last()).toBeVisible();
  server.reply({ status: 401, message: 'Incorrect API key provided.' });
  await enter(vscode, 'A wrong key');
  await expectEnding(vscode, /key/);
  await shoot('errors');
};

async function dialog(vscode: VsCode, scene: string, shoot: (scene: string) => Promise<void>): Promise<void> {
  const opened = vscode.chat.getByRole('dialog');
  await expect(opened, scene).toBeVisible();
  await expect(opened.locator('[aria-busy="true"]')).toHaveCount(0);
  await shoot(scene);
  await vscode.page.keyboard.press('Escape');
  await expect(opened, scene).toBeHidden();
}
