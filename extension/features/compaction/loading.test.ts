import { expect, test, vi } from 'vitest';
import { Failure } from '../../core/failure';
import type { ModelEvent } from '../../core/model';
import { compactingChat } from './testing/compacting-chat';

/** A chat that outgrows the window of its next model, whose every request starts with `load`. */
async function switchedChat(load: () => ModelEvent[]) {
  const rig = await compactingChat({ window: 40_000 });
  await rig.talk(8, 800);
  const resolve = rig.models.resolve.bind(rig.models);
  vi.spyOn(rig.models, 'resolve').mockImplementation(async (...order) => {
    const model = await resolve(...order);
    return {
      ...model,
      limits: { ...model.limits, window: 8000, reserve: 2000 },
      async *stream(...request) {
        yield* load();
        yield* model.stream(...request);
      },
    };
  });
  rig.statuses.length = 0;
  return rig;
}

test('a model that is first loaded for a summary shows its progress and its warning', async () => {
  const events: ModelEvent[] = [
    { type: 'warning', title: 'It runs on the CPU.' },
    { type: 'progress', stage: 'Downloading the model', amount: '1 MB of 9 MB' },
  ];
  const { say, statuses, rowsOfKind, summaries } = await switchedChat(() => events.splice(0));
  await say('Go on');
  expect(summaries()).toHaveLength(1);
  const kinds = statuses.map(({ activity }) => activity.kind).join();
  expect(kinds).toMatch(/compacting,(compacting,)*loading,compacting/);
  expect(await rowsOfKind('notice')).toMatchObject([{ notice: { title: 'It runs on the CPU.' } }]);
});

test('a download that waits for the user calls for attention, and its progress does not', async () => {
  const events: ModelEvent[] = [
    { type: 'progress', stage: 'Waiting for you', asks: true },
    { type: 'progress', stage: 'Downloading the model' },
  ];
  const { say, attentions } = await switchedChat(() => events.splice(0));
  attentions.length = 0;
  await say('Go on');
  expect(attentions).toMatchObject([{ kind: 'dialog', text: 'Waiting for you' }, { kind: 'reply' }]);
});

test('a download that is refused for a summary ends the turn, and is not asked for again', async () => {
  const load = vi.fn(() => {
    throw new Failure('It was not downloaded.', { isFinal: true });
  });
  const { say, rowsOfKind } = await switchedChat(load);
  await say('Go on');
  expect(load).toHaveBeenCalledOnce();
  expect(await rowsOfKind('notice')).toMatchObject([{ notice: { title: 'It was not downloaded.' } }]);
});
