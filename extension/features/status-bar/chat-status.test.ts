import { expect, it } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { chatRig, write } from '../../testing/chat-rig';
import { openView } from '../chat/testing/window';
import { followChats, type Shown } from './chat-status';

async function statusRig() {
  const rig = await chatRig();
  const view = await openView(rig);
  const shown: Shown[] = [];
  const labelOf = (selection) => rig.models.profileFor(selection).label;
  const followed = followChats({ ...view, labelOf }, (each) => shown.push(each));
  const expectShown = (wanted: Shown) => eventually(() => expect(shown.at(-1)).toEqual(wanted));
  return { ...rig, ...followed, view, shown, expectShown };
}

it('shows the model of the chat at hand without contacting its server', async () => {
  const { view, server, shown, expectShown } = await statusRig();
  expect(shown).toEqual([{ model: 'test-model' }]);
  await view.onScreen.current()!.select({ model: 'removed' });
  await expectShown({ model: 'No model' });
  await view.onScreen.reveal(crypto.randomUUID());
  await expectShown({ model: 'test-model' });
  expect(server.requests).toEqual([]);
});

it('is not drawn again for each step of a run', async () => {
  const { view, server, shown } = await statusRig();
  server.reply({ text: 'Hello. '.repeat(200) });
  await view.say('Hi');
  expect(shown.length).toBeLessThanOrEqual(2);
});

it('counts the chats that wait, also out of sight, and leads to each in turn', async () => {
  const { view, server, waitingChat, expectShown } = await statusRig();
  const ids: string[] = [];
  for (const waiting of ['Review waiting', '2 chats waiting']) {
    server.reply({ calls: [write('a.ts')] });
    ids.push(view.shown.status.id);
    await view.send('Change it');
    await expectShown({ model: 'test-model', waiting });
    expect(waitingChat()).toBe(ids.at(-1));
    await view.command('new');
  }

  expect(waitingChat()).toBe(ids[0]);
  await view.onScreen.reveal(waitingChat()!);
  expect(view.shown.status).toMatchObject({ id: ids[0], activity: { kind: 'approval' } });
  expect(view.heard('view/focus-composer')).toHaveLength(1);
  await view.command('stop');
  await expectShown({ model: 'test-model', waiting: 'Review waiting' });
  await view.onScreen.current()!.settled();

  await view.rpc.request('chats/delete', { chatId: waitingChat()! });
  await expectShown({ model: 'test-model' });
  expect(waitingChat()).toBeUndefined();
});
