import { getEventListeners } from 'node:events';
import { expect, test, vi } from 'vitest';
import { breaksIn } from '../../../e2e/servers/repetition';
import { MOST_PROMPT_TOKENS, promptTokens } from '../../../e2e/specs/support/prompt-size';
import { readRow } from '../../core/chat/read-rows';
import { tool } from '../../testing/chat-rig';
import { instructionsFeature } from '../instructions';
import { presentTool } from '../modes/present';
import { manageTodos } from '../todos/manage-todos';
import { toolsOn } from '../workspace/testing/tools';
import { compactingChat } from './testing/compacting-chat';

// Hundreds of real requests, each stored on a real disk, take minutes on a busy machine.
vi.setConfig({ testTimeout: 600_000 });

const call = (name, input) => ({ calls: [{ name, arguments: input }], pieceLength: 1000 });
const permissions = { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} };
const FILLER = '// Some words that take up room.\n'.repeat(30);

/** The real file tools and rules, on a real folder. */
async function inRepository(window) {
  const { tools, disk } = await toolsOn({ 'AGENTS.md': 'Use tabs.', 'count.ts': `${FILLER}count = 0;\n` });
  const { contextSources } = instructionsFeature(disk.workspace, () => ({ rules: [], maxCharacters: 64_000 }));
  const rig = await compactingChat({ window, tools, contextSources, services: { permissions } });
  /** Reads and edits in turn, and then answers. `atStep` may give another reply. */
  function willWork(steps, atStep) {
    let [step, count] = [0, 0];
    const edit = () =>
      call('workspace_replace_text', { path: 'count.ts', oldText: `= ${count};`, newText: `= ${++count};` });
    rig.scripts.agent = () =>
      ++step > steps
        ? { text: 'Done.' }
        : (atStep(step) ?? (step % 2 ? call('workspace_read_file', { path: 'count.ts' }) : edit()));
  }
  return { ...rig, disk, willWork };
}

test('over 50 steps with edits and a changed AGENTS.md, every request begins with the whole previous one', async () => {
  const { willWork, say, server, disk, messages } = await inRepository(200_000);
  willWork(50, (step) => {
    if (step === 25) void disk.workspace.write(disk.uriOf('AGENTS.md'), Buffer.from('Use spaces.'));
  });
  await say('Count');
  expect(await disk.text('count.ts')).toContain('count = 25;');
  expect(JSON.stringify(messages())).toMatch(/Use tabs\..*Use spaces\./);
  expect(server.requests).toHaveLength(51);
  expect(breaksIn(server.requests.map(({ body }) => body))).toEqual([]);
});

test('steps and checkpoints leave no listener on the signal of Stop', async () => {
  const { willWork, say, capabilities, summaries } = await inRepository(8000);
  const counts = new Set();
  capabilities.contextSources = [async ({ signal }) => (counts.add(getEventListeners(signal, 'abort').length), [])];
  willWork(30, () => {});
  await say('Count');
  expect(summaries().length).toBeGreaterThan(0);
  expect([...counts]).toEqual([0]);
});

test('500 steps in a 16,000-token window end with the task and the corrections in the last request', async () => {
  const { willWork, say, server, disk, chat, messages, summaries, capabilities } = await inRepository(16_000);
  // The tools that need the editor cannot load here, so one stands in for them, at the most that the prompt may take.
  capabilities.tools.push({ ...tool('editor/all', 'read', String), description: 'ab '.repeat(2400) });
  const task = 'Count up in count.ts, and touch no other file.';
  const corrections = {
    20: 'Never rename `count`.',
    180: 'Keep the comments   as they are.',
    390: 'Stop at 250 — not later.',
  };
  willWork(500, (step) => {
    if (corrections[step]) void chat.enqueue({ text: corrections[step], attachments: [], steers: true });
  });
  await say(task);

  expect(server.rejections).toEqual([]);
  expect(await readRow(chat.log, chat.log.state.rowCount - 1)).toMatchObject({ answer: 'Done.' });
  expect(await disk.text('count.ts')).toContain('count = 250;');
  expect(server.requests.length - summaries().length).toBe(501);
  expect(promptTokens(server.requests[0])).toBeGreaterThanOrEqual(MOST_PROMPT_TOKENS);
  expect(summaries().length).toBeLessThan(50);
  const last = messages()
    .map(({ content }) => content)
    .join('\n');
  for (const text of [task, ...Object.values(corrections), 'Use tabs.', '- count.ts (edited)'])
    expect(last).toContain(text);
});

test('the host itself keeps the plan, the task list, commands, denials and the user’s reasons', async () => {
  const rig = await compactingChat({ window: 16_000 });
  const command = {
    ...tool('terminal/run', 'read', String),
    prepare: async ({ path }) => ({
      title: 'Run',
      run: async () => ({
        content: 'Output',
        card: { kind: 'command', data: { command: 'npm test', exitCode: Number(path) } },
      }),
    }),
  };
  rig.capabilities.tools.push(presentTool, manageTodos, command, tool('files/write', 'write', String));
  rig.server.reply(call('ui_present', { kind: 'plan', title: 'Rename', markdown: '1. Rename the parser' }));
  await rig.say('Plan it');
  rig.server.reply(call('ui_manage_todos', { todos: [{ title: 'Rename', status: 'in_progress' }] }));
  rig.server.reply(call('terminal_run', { path: '0' }));
  rig.server.reply(call('terminal_run', { path: '1' }));
  rig.server.reply(call('files_write', { path: 'lock' }));
  rig.willRead(30, 800);
  await rig.chat.proceed(1, 'Proceed.');
  const row = await rig.waitingRow();
  await rig.chat.approvals.decide(row, { allowed: false, reason: 'Leave the lock file alone' });
  await rig.chat.settled();

  expect(rig.summaries().length).toBeGreaterThan(1);
  const { text } = (await rig.inspect()).checkpoint;
  expect(text).toContain('The current plan:\n> 1. Rename the parser');
  expect(text).toContain('- [in_progress] Rename');
  expect(text.match(/npm test.*/g)).toEqual(['npm test → exit code 1']);
  expect(text).toContain('Denying “files/write lock”: Leave the lock file alone');
});
