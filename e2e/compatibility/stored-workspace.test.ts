import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Journal } from '../../extension/core/edits/journal';
import { diskStorage } from '../../extension/node/disk-storage';
import { rowsOf } from '../../extension/testing/chat-rig';
import { wholeProduct } from '../../extension/testing/whole-product';
import { chatEvent } from '../../shared/events';
import { filesIn, FOLDER, RELEASES, releases } from './releases';
import { seenIn } from './seen';

describe.for(releases())('the workspace that %s stored', (release) => {
  const part = (name: string) => filesIn(join(RELEASES, release, name));
  const movedTo = (folderUri: string, text: string) => text.replaceAll(`file://${FOLDER}`, folderUri);

  async function open() {
    const product = await wholeProduct({
      files: part('project'),
      settings: { defaultProfile: 'large' },
      restore(root, folderUri) {
        for (const [path, bytes] of Object.entries(part('storage'))) {
          mkdirSync(dirname(join(root, path)), { recursive: true });
          writeFileSync(join(root, path), /\.jsonl?$/.test(path) ? movedTo(folderUri, bytes.toString()) : bytes);
        }
      },
    });
    const ask = (method: string, params = {}) => product.features.handlers[method](params);
    return { ...product, ask, project: () => filesIn(product.disk.pathOf('.')) };
  }

  test('has the bytes that it was recorded with, and only events that still parse', () => {
    const files = Object.entries(part('storage'));
    const named = files.filter(([path]) => /^[0-9a-f]{64}$/.test(basename(path)));
    expect(named).not.toEqual([]);
    for (const [path, bytes] of named) expect(createHash('sha256').update(bytes).digest('hex')).toBe(basename(path));
    const lines = files.flatMap(([path, bytes]) =>
      path.endsWith('.jsonl') ? `${bytes}`.trim().split('\n').slice(1) : [],
    );
    expect(lines).not.toEqual([]);
    // A schema drops the fields that it does not know, so each must come out again.
    for (const { blobs: _, ...event } of lines.map((line) => JSON.parse(line))) {
      expect(chatEvent.parse(event)).toMatchObject(event);
    }
  });

  test('opens whole', async () => {
    const product = await open();
    const expected = readFileSync(join(RELEASES, release, 'seen.json'), 'utf8');
    // A blob keeps the folder that it names.
    const seen = JSON.stringify(await seenIn(product)).replaceAll(product.disk.uriOf('.'), `file://${FOLDER}`);
    expect(JSON.parse(seen)).toMatchObject(JSON.parse(expected));
  });

  test('keeps the dismissed tips when another is dismissed', async () => {
    const { ask, root } = await open();
    const dismissed = () => JSON.parse(readFileSync(join(root, 'tool-usage.json'), 'utf8')).dismissed;
    const [earlier, chatId] = [dismissed(), crypto.randomUUID()];
    await ask('tool-usage/dismiss', { chatId, topics: [] });
    expect(dismissed()).toEqual([...earlier, chatId]);
  });

  test('undoes every change back to the original bytes, and redoes them', async () => {
    const { ask, root, project } = await open();
    const records = (await new Journal(diskStorage(root)).list()).toSorted((a, b) => a.at - b.at);
    const undone = records.flatMap(({ undoes = [] }) => undoes);
    const standing = records.filter(({ id, undoes, files }) => !undoes && !undone.includes(id) && files.length > 0);
    expect(project()).not.toEqual(part('original'));
    for (const { id } of standing.toReversed()) await ask('changes/undo', { id });
    expect(project()).toEqual(part('original'));
    for (const { id } of standing) await ask('changes/redo', { id });
    expect(project()).toEqual(part('project'));
  });

  test('goes on in every chat, with a history that a strict server accepts', async () => {
    const { chats, server, sent } = await open();
    server.replyAlways({ text: 'Still here.' });
    const listed = await chats.list();
    expect(listed).not.toEqual([]);
    for (const { id } of listed) {
      const chat = await chats.get(id);
      const earlier = await rowsOf(chat);
      await chat.select({ model: 'large' });
      await chat.send('Are you there?', []);
      await chat.settled();
      expect((await rowsOf(chat)).slice(earlier.length)).toContainEqual(
        expect.objectContaining({ answer: 'Still here.' }),
      );
      expect(sent().texts.join()).toContain(earlier.findLast(({ kind }) => kind === 'user').text);
    }
    await chats.flush();
    expect(server.rejections).toEqual([]);
  });
});
