import { expect, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { chatRig } from '../../testing/chat-rig';
import { logProblems } from './problem-log';

test('an error is logged on one line with its model and without a credential, and an answer is not', async () => {
  const { chats, chat, models, settings, server, say } = await chatRig();
  const log = { error: vi.fn(), warn: vi.fn() };
  logProblems({ chats, log, labelOf: (selection) => models.profileFor(selection).label, logError: log.warn });
  server.reply({ text: 'Hello.' });
  await say('One');
  server.reply({ status: 500, message: 'Upstream refused.\npassword=hunter2hunter2' });
  await say('Two');
  await eventually(() => expect(log.error).toHaveBeenCalledOnce());
  settings.profiles = [];
  await say('Three');
  await eventually(() => expect(log.error).toHaveBeenCalledTimes(2));
  const [host, name] = [new URL(server.origin).host, `Chat ${chat.id.slice(0, 8)}`];
  expect(log.error.mock.calls.flat()).toEqual([
    `${name}, test-model: ${host} failed (HTTP 500). Upstream refused. password=[hidden]`,
    expect.stringMatching(`^${name}, no model: The model "test" is not set up`),
  ]);
  expect(log.warn).not.toHaveBeenCalled();
});
