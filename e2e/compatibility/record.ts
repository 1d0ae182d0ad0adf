import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Access } from '../../extension/features/extensions/api/access';
import { reviewRig } from '../../extension/features/github/review/testing/rig';
import { consentFile, withDecision } from '../../extension/features/mcp/consents';
import { bundleRig, skill } from '../../extension/features/skills/bundles/testing/rig';
import { diskStorage } from '../../extension/node/disk-storage';
import { rowsOf } from '../../extension/testing/chat-rig';
import { png } from '../../extension/testing/images';
import { wholeProduct } from '../../extension/testing/whole-product';
import { version } from '../../package.json';
import { until } from '../../shared/testing/waiting';
import { summaryReply } from '../servers/summaries';
import { publicNames } from './names';
import { filesIn, FOLDER, RELEASES } from './releases';
import { seenIn, type Product } from './seen';

const REPOSITORY = join(import.meta.dirname, '../..');
const ORIGINAL = {
  'src/sum.js': 'export function sum(a, b) {\n  return a - b;\n}\n',
  'notes.txt': '\uFEFFCafé\r\nSecond line\r\n',
  'old.txt': 'Soon moved.\n',
  'logo.png': png(4, 4),
  '.agents/skills/review/SKILL.md': skill('review'),
  '.outrigger/hooks.json': JSON.stringify({
    version: 1,
    hooks: [{ name: 'Style', on: 'chatStart', context: 'Keep it short.' }],
  }),
};

test(`records the fixture of ${version}`, async () => {
  const target = join(RELEASES, version);
  expect(existsSync(target), 'A fixture is never recorded again. Raise the version first.').toBe(false);
  const names = await publicNames();
  const product = await wholeProduct({
    files: ORIGINAL,
    settings: { defaultProfile: 'large', 'terminal.sandbox': 'off' },
    context: { asAbsolutePath: (path: string) => join(REPOSITORY, path) },
  });
  await decideForWorkspace(product);
  await changeFiles(product);
  await useTools(product);
  await goBackAndForth(product);
  await reviewPull(product);
  await product.chats.flush();

  const seen = Buffer.from(`${JSON.stringify(await seenIn(product), undefined, 1)}\n`);
  const below = (folder: string, files: object) =>
    Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]);
  const files = [
    ['names.txt', `${names.join('\n')}\n`],
    ['seen.json', seen],
    ...below('storage', filesIn(product.root)),
    ...below('project', filesIn(product.disk.pathOf('.'))),
    ...below('original', ORIGINAL),
  ];
  const fixture = withoutFolder(files, product.disk.pathOf('.'));
  for (const [path, bytes] of fixture) {
    for (const local of [tmpdir(), homedir(), REPOSITORY]) expect(`${path}: ${bytes}`).not.toContain(`${local}/`);
  }
  for (const [path, bytes] of fixture) {
    mkdirSync(dirname(join(target, path)), { recursive: true });
    writeFileSync(join(target, path), bytes);
  }
});

/** The one change to what the product wrote. A blob that names the folder gets the hash of its new bytes. */
function withoutFolder(files, folder: string): [string, Buffer][] {
  const swaps = [[folder, FOLDER]];
  const swap = (text: string) => swaps.reduce((changed, [from, to]) => changed.replaceAll(from, to), text);
  const swapped = (bytes) => Buffer.from(swap(Buffer.from(bytes).toString('latin1')), 'latin1');
  for (const [path, bytes] of files) {
    if (path.includes('/blobs/'))
      swaps.push([basename(path), createHash('sha256').update(swapped(bytes)).digest('hex')]);
  }
  return files.map(([path, bytes]) => [swap(path), swapped(bytes)]);
}

async function openChat(product: Product, selection = {}) {
  const opened = await product.openChat(selection);
  const { chat } = opened;

  /** Answers the call that waits, once `before` has had its row. */
  async function decide(decision = {}, before?: (row: number) => unknown) {
    await until(() => ['approval', 'question'].includes(chat.status.activity.kind));
    const row = (await rowsOf(chat)).findLastIndex(({ state }) => state === 'waiting');
    await before?.(row);
    await opened.ask('chat/decide', { row, allowed: true, ...decision });
    await chat.settled();
  }

  async function approve(text: string, call: [string, object], ...answer: Parameters<typeof decide>) {
    opened.willCall(call);
    await chat.send(text, []);
    await decide(...answer);
  }

  return { ...opened, decide, approve };
}

async function decideForWorkspace({ features, root, disk }: Product) {
  const ask = (method: string, params = {}) => features.handlers[method](params);
  await ask('permissions/set-mode', { mode: 'ask' });
  await ask('permissions/set-rule', { tool: 'web/read_page', action: 'deny' });
  await ask('permissions/set-rule', { tool: 'workspace/references', action: 'ask' });
  const setup = { name: 'Careful', model: 'large', effort: 'high', guidance: 'Check twice.', output: 'A list.' };
  await ask('presets/save', { setup });
  await ask('presets/save', { setup: { ...setup, name: 'Review', skill: 'review', skillOrigin: 'workspace' } });
  await ask('hooks/enable', (await ask('hooks/list')).components[0]);

  // These ask through VS Code's own dialogs, so their stores are called directly.
  const storage = diskStorage(root);
  const server = { id: `${disk.uriOf('.vscode/mcp.json')}#docs`, digest: 'a'.repeat(64) };
  await consentFile(storage).update((saved) => withDecision(withDecision(saved, server), { id: `${server.id}-old` }));
  const access = new Access({ storage, askUser: async () => true, onChange() {}, logError() {} });
  await access.admit({ id: 'acme.tools', name: 'Acme Tools' });
  await access.record('acme.tools', { inputTokens: 12, outputTokens: 3, cost: 0.01 });
  await (await bundleRig()).openWindow(storage).install({ 'skills/tidy/SKILL.md': skill('tidy') });
}

async function changeFiles(product: Product) {
  const { chat, ask, say, approve, decide, command } = await openChat(product);
  await say(
    'Why is the sum wrong?',
    ['workspace_read_file', { path: 'src/sum.js' }],
    ['workspace_read_file', { path: 'notes.txt' }],
  );
  const edits = [
    { path: 'src/sum.js', oldText: 'a - b', newText: 'a + b' },
    { path: 'notes.txt', oldText: 'Second', newText: 'Last' },
    { path: 'docs/sum.md', content: '# Sum\n' },
  ];
  await approve('Mend it.', ['workspace_apply_edits', { edits }]);
  await approve('Move it.', ['workspace_move_file', { path: 'old.txt', destination: 'new.txt' }]);
  await approve('Drop the logo.', ['workspace_delete_file', { path: 'logo.png' }]);
  await approve('Drop the notes.', ['workspace_delete_file', { path: 'notes.txt' }], {
    allowed: false,
    reason: 'Keep.',
  });
  await approve('Stamp it.', ['terminal_run', { command: 'echo built > stamp.txt' }]);
  await approve('Say so.', ['terminal_run', { command: 'echo ready' }], {}, (row) =>
    ask('terminal/allow', { row, match: 'exact' }),
  );
  await approve('Add a list.', ['workspace_write_file', { path: 'list.txt', content: 'One\n' }], { remember: 'chat' });
  await ask('changes/undo', { id: (await rowsOf(chat)).findLast((row) => row.changeId).changeId });
  product.server.reply({ text: 'Do review, and run the tests.' });
  await command('refine', 'review Run the tests too.');
  await chat.settled();
  await command('refine apply', (await ask('refine/pending')).id);
  await decide();
  await chat.rename('Changes to files');
  await ask('tool-usage/dismiss', { topics: [] });
}

async function useTools(product: Product) {
  const { chat, ask, say, approve } = await openChat(product);
  const { server } = product;
  const [{ id, setup }] = (await ask('presets/list')).presets;
  await ask('presets/apply', { id, previewed: setup });
  await say(
    'Look around.',
    ['workspace_list_files', {}],
    ['workspace_search_text', { query: 'sum' }],
    ['workspace_read_file', { path: 'missing.txt' }],
    ['no_such_tool', {}],
    ['skills_load', { name: 'review' }],
    ['ui_manage_todos', { todos: [{ title: 'Look', status: 'done' }] }],
  );
  await approve('Ask me.', ['ui_ask_questions', { questions: [{ question: 'Which?', choices: ['This', 'That'] }] }], {
    answer: [{ chosen: [0], text: '' }],
  });
  server.reply({ calls: [{ name: 'agent_delegate', arguments: { task: 'Find sum.' } }] });
  server.reply({ calls: [{ name: 'workspace_read_file', arguments: { path: 'src/sum.js' } }] });
  server.reply({ text: 'It is in src/sum.js.' });
  await say('Delegate.');
  await approve('Calculate.', ['python_run_code', { code: 'from browser_python import emit\nemit({"n": 2})\n6 * 7' }]);
  await approve('Serve.', ['terminal_start', { command: 'echo listening; sleep 200', readyText: 'listening' }]);
  const started = (await rowsOf(chat)).findLastIndex((row) => row.tool === 'terminal/start');
  await say('Stop it.', ['terminal_stop', { id: started }]);
  await ask('modes/choose', { mode: 'plan' });
  server.reply({
    calls: [{ name: 'ui_present', arguments: { kind: 'plan', title: 'Plan', markdown: '1. Test it.' } }],
  });
  await chat.send('Plan it.', []);
  await chat.settled();
  await chat.rename('Tools and cards');
  await ask('chat/save-draft', { draft: { text: 'Not sent yet' } });
}

async function goBackAndForth(product: Product) {
  const { chat, ask, command } = await openChat(product);
  const { server, disk, chats } = product;
  async function answer(reply: object, start: () => Promise<unknown>) {
    server.reply(reply);
    await start();
    await chat.settled();
  }
  const attachments = [
    { kind: 'file', uri: disk.uriOf('src/sum.js'), path: 'src/sum.js', isChosen: true },
    await ask('attachments/take-image', { name: 'grey.png', base64: png(64, 64).toString('base64') }),
  ];
  await answer({ reasoning: 'Hm.', text: 'It adds. 🙂', cost: 0.002 }, () => chat.send('Explain.', attachments));
  await answer({ text: 'It sums.' }, () => chat.resend(0, 'Explain briefly.'));
  await chats.fork(chat.id, chat.log.state.rowCount - 1);
  await answer({ status: 400, message: 'Not today.' }, () => chat.send('More.', []));
  const long = 'A long answer. '.repeat(1200);
  await answer({ text: long, pieceLength: long.length }, () => chat.resume());
  // Each is too short for a blob, and together they fill a segment.
  for (let turn = 1; turn <= 9; turn++) {
    await answer({ text: long.slice(0, 15_000), pieceLength: long.length }, () => chat.send(`Part ${turn}.`, []));
  }
  server.replyAlways(summaryReply());
  await command('compact');
  await chat.settled();
  const { held } = server.reply({ text: 'Half an answer', holdAfter: 'Half an ' });
  await chat.send('Go on.', []);
  await held;
  await ask('chat/queue', { text: 'And then this.', attachments: [], steers: false });
  chat.stop();
  await chat.settled();
}

async function reviewPull({ root }: Product) {
  const rig = await reviewRig();
  await rig.context();
  await rig.preview({ comments: [{ path: 'src/a.ts', line: 5, body: 'Why a word?', suggestion: '5' }] });
  await rig.chats.flush();
  cpSync(join(rig.root, 'chats'), join(root, 'chats'), { recursive: true });
}
