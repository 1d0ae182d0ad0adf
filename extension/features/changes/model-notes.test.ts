import { expect, it, vi } from 'vitest';
import { change } from '../../core/edits/testing/edits';
import { changesRig } from './testing/rig';

const notesIn = (messages: unknown) => JSON.stringify(messages).match(/The user (took|put) [^.]*/g) ?? [];

it('tells the model once of each undo and redo, also after a restart', async () => {
  const { rig, turn, rpc, openWindow } = await changesRig({ a: '0' });
  await rpc.request('changes/undo', { id: (await turn('One', { a: '1' })).ids[0] });
  const later = await openWindow();
  const [second] = (await later.turn('Two', { a: '2' })).ids;
  expect(notesIn(rig.messages())).toEqual(['The user took back your change #1 to a']);

  await later.rpc.request('changes/undo', { id: second });
  await later.turn('Three');
  await later.rpc.request('changes/redo', { id: second });
  await later.turn('Four');
  expect(notesIn(rig.messages()).slice(1)).toEqual([
    'The user took back your change #1, #2 to a',
    'The user took back your change #1 to a',
  ]);
});

it('says that all stands again only to a model that heard otherwise', async () => {
  const { rig, turn, rpc } = await changesRig({ a: '0', b: '0' });
  const [a, b] = (await turn('One', { a: '1', b: '1' })).ids;
  await rpc.request('changes/undo', { id: a });
  await turn('Two');
  await rpc.request('changes/undo', { id: b });
  for (const id of [a, b]) await rpc.request('changes/redo', { id });
  await turn('Three');
  expect(notesIn(rig.messages())).toEqual([
    'The user took back your change #1 to a',
    'The user put your changes to a back, so they all stand',
  ]);
});

it('speaks of an undone hunk, only for the files asked about, and from memory', async () => {
  const { rig, turn, edits, chatId, disk, feature, list } = await changesRig({ a: '0 0' });
  await turn('One', { a: '1 1' });
  await change(edits, { a: '1 0' }, { chatId, row: 9, undoes: [] });
  await list();
  const [read, listFolder] = [vi.spyOn(rig.storage, 'read'), vi.spyOn(rig.storage, 'list')];
  const ask = (files: string[]) => feature.contextSources[0]({ chatId, files, knownKeys: [] });
  expect(notesIn(await ask([disk.uriOf('a')]))).toEqual(['The user took back a part of your changes to a']);
  expect(await ask([disk.uriOf('b')])).toEqual([]);
  expect([...read.mock.calls, ...listFolder.mock.calls]).toEqual([]);
});
