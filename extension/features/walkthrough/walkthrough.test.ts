import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import manifest from '../../../package.json';
import { chatRig, tool } from '../../testing/chat-rig';
import { walkthroughFeature } from './index.vscode';

// VS Code refuses a step until it has read the manifest's walkthroughs.
const executeCommand = vi.hoisted(() => vi.fn(() => Promise.reject(new Error('No such step.'))));
vi.mock('vscode', () => ({ commands: { executeCommand } }));

const [{ id, steps }] = manifest.contributes.walkthroughs;
const ticks = (count: number) =>
  steps
    .slice(0, count)
    .map((step) => ['welcome.markStepComplete', `${manifest.publisher}.${manifest.name}#${id}#${step.id}`]);

test('an answer ticks the chat and the model, and a change the next step, each once', async () => {
  const edit = {
    ...tool('test/edit', 'read', () => ''),
    prepare: async () => ({ title: 'Edit', run: async () => ({ content: 'Edited.', changeId: 'change' }) }),
  };
  const { chats, server, say } = await chatRig({ tools: [edit] });
  walkthroughFeature(chats, { listeners: new Set() });

  server.reply({ status: 400 });
  await say('Hi');
  expect(executeCommand).not.toHaveBeenCalled();

  server.reply({ text: 'Hello.' });
  await say('Hi');
  expect(executeCommand.mock.calls).toEqual(ticks(2));

  server.reply({ calls: [{ name: 'test_edit', arguments: { path: 'a.ts' } }] });
  server.reply({ text: 'Done.' });
  await say('Change it');
  expect(executeCommand.mock.calls).toEqual(ticks(3));
});

test('taking a change back ticks its step, once', async () => {
  executeCommand.mockClear();
  const listeners = new Set<(record: object) => void>();
  walkthroughFeature((await chatRig()).chats, { listeners });
  const record = (label: object) => listeners.forEach((listener) => listener(label));

  record({ title: 'Edit' });
  expect(executeCommand).not.toHaveBeenCalled();
  record({ title: 'Undo: Edit', undoes: ['change'] });
  record({ title: 'Undo: Edit', undoes: ['other'] });
  expect(executeCommand.mock.calls).toEqual(ticks(4).slice(3));
});

test('each step has its picture', () => {
  expect(steps.filter(({ media }) => !existsSync(media.svg))).toEqual([]);
});
