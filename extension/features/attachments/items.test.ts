import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { blobsIn } from '../../core/log/blobs';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { png } from '../../testing/images';
import { tempStorage } from '../../testing/temp-storage';
import { attachmentItems } from './items';

const signal = new AbortController().signal;
const windowOf = (tokens: number) => ({ limits: { window: tokens + 1000, reserve: 1000 } });
const newBlobs = () => blobsIn(tempStorage().storage, 'chat');
const itemsOf = (disk, attachments, query = {}, blobs = newBlobs()) =>
  attachmentItems(disk.workspace, blobs, { attachments, limits: { reserve: 0 }, mostTokens: 64_000, signal, ...query });
const attach = (disk, path: string, lines?) => itemsOf(disk, [{ kind: 'file', uri: disk.uriOf(path), path, lines }]);
const chosen = (disk, path: string, kind = 'file') => ({ kind, uri: disk.uriOf(path), path, isChosen: true });

describe('a file', () => {
  it('sends the selected lines of the live buffer with every message', async () => {
    const disk = await diskWorkspace({ f: 'saved' });
    disk.type('f', 'a\nb\nc\nd');
    expect(await attach(disk, 'f', { start: 2, end: 3 })).toMatchObject([
      { text: 'The user has selected lines 2-3 of f:\n2|b\n3|c' },
    ]);
  });

  it('keys a whole file, so that it is sent again only when it has changed', async () => {
    expect(await attach(await diskWorkspace({ f: 'saved' }), 'f')).toMatchObject([
      { key: expect.any(String), text: expect.stringMatching(/\n1\|saved$/) },
      { text: 'The user has f open in the editor.' },
    ]);
  });

  it('states a cut to both model and user', async () => {
    const [item] = await attach(await diskWorkspace({ f: 'line\n'.repeat(9000) }), 'f');
    expect(item.text.length).toBeLessThan(20_500);
    expect(item.warning).toMatch(/^Only lines 1-\d+ of f were attached/);
    expect(item.text).toContain(item.warning);
  });

  it.each(['.env', '../credentials'])('sends only selected lines of a link to %s', async (target) => {
    const disk = await diskWorkspace({ [target]: 'hunter2' });
    await disk.link('notes.md', target);
    disk.open('notes.md', 'hunter2');
    const whole = await attach(disk, 'notes.md');
    expect(JSON.stringify(whole)).not.toContain('hunter2');
    expect(whole[0].warning).toContain('may hold secrets');
    expect((await attach(disk, 'notes.md', { start: 1, end: 1 }))[0].text).toContain('hunter2');
  });

  it('sends neither text nor name of a file that is hidden, or beyond a one-file scope', async () => {
    const disk = await diskWorkspace({ '.outriggerignore': 'payroll', payroll: 'private', f: 'a', other: 'private' });
    await disk.link('alias', 'payroll');
    disk.open('alias', 'private');
    const both = ['f', 'other'].map((path) => ({ kind: 'file', uri: disk.uriOf(path), path }));
    const items = [
      ...(await attach(disk, 'payroll')),
      ...(await attach(disk, 'alias')),
      ...(await itemsOf(disk, both, { scope: both[0] })),
    ];
    expect(items.map(({ text }) => text).join()).not.toMatch(/private|payroll|alias|other/);
    expect(items[2].text).toContain('1|a');
    expect(items.flatMap(({ warning }) => warning ?? [])).toEqual([
      'payroll was not attached. .outriggerignore hides it.',
      'alias was not attached. .outriggerignore hides it.',
      'other was not attached. This chat is limited to f.',
    ]);
  });

  it('warns of what is gone, and reads an outside file only while it is open', async () => {
    const disk = await diskWorkspace({ '../outside': 'private', f: 'a' });
    expect((await attach(disk, 'gone'))[0].warning).toContain('no longer exists');
    expect((await attach(disk, 'f', { start: 5, end: 6 }))[0].warning).toContain('no longer there');
    expect((await attach(disk, '../outside'))[0].text).toContain('not open in an editor');
    disk.open('../outside', 'private');
    expect((await attach(disk, '../outside'))[0].text).toContain('1|private');
  });
});

describe('the window', () => {
  it('gives attachments a third, keeps the small ones whole and says what the rest lost', async () => {
    const disk = await diskWorkspace({ small: 'a\nb', wide: '漢字漢字\n'.repeat(5000), 'src/a': '', 'src/b': '' });
    const blobs = newBlobs();
    const blob = await blobs.put(`${'old\n'.repeat(5000)}the last line`);
    const terminal = { kind: 'terminal', uri: 'attachment:terminal', path: 'Terminal', blob };
    const all = [chosen(disk, 'wide'), terminal, chosen(disk, 'small'), chosen(disk, 'src', 'folder')];
    const items = await itemsOf(disk, all, windowOf(6000), blobs);
    const text = items.map((item) => item.text).join('\n');
    expect(estimateTokens(text)).toBeGreaterThan(1500);
    expect(estimateTokens(text)).toBeLessThan(2200);
    for (const kept of ['1|a\n2|b', 'the last line', 'src/a\nsrc/b']) expect(text).toContain(kept);
    expect(items.flatMap(({ label }) => label!.leftOut ?? [])).toEqual([
      expect.stringMatching(/^Only lines 1-\d+ of wide were attached, not \d+-5000/),
      expect.stringMatching(/^Only the last \d+ of the 5001 lines of Terminal/),
    ]);
  });

  it.each([{}, windowOf(1_000_000)])('gives them no more than the user’s limit: %j', async (window) => {
    const disk = await diskWorkspace({ long: 'a line of text\n'.repeat(5000) });
    const [item] = await itemsOf(disk, [chosen(disk, 'long')], { ...window, mostTokens: 1000 });
    expect(estimateTokens(item.text)).toBeGreaterThan(800);
    expect(estimateTokens(item.text)).toBeLessThan(1100);
    expect(item.warning).toMatch(/^Only lines 1-\d+ of long were attached/);
  });

  it('leaves out an image that it has no room for, by its real size', async () => {
    const [disk, blobs] = [await diskWorkspace(), newBlobs()];
    const image = { blob: await blobs.put(png(1000, 1000)), mediaType: 'image/png', width: 1, height: 1 };
    const all = [{ kind: 'image', uri: 'attachment:a', path: 'a.png', image }];
    expect((await itemsOf(disk, all, windowOf(6000), blobs))[0].images).toMatchObject([{ width: 1000 }]);
    const [item] = await itemsOf(disk, all, windowOf(3000), blobs);
    expect([item.images, item.warning]).toEqual([undefined, expect.stringContaining('no room')]);
  });

  it('splits no emoji, wherever a line or the budget ends', async () => {
    const [disk, blobs] = [await diskWorkspace({ f: '' }), newBlobs()];
    const property = fc.asyncProperty(fc.nat(3), fc.integer({ min: 30, max: 30_000 }), async (shift, tokens) => {
      const text = `${'a'.repeat(shift)}${'😀'.repeat(1500)}\n`.repeat(12);
      disk.type('f', text);
      const upload = { kind: 'upload', uri: 'attachment:u', path: 'u', blob: await blobs.put(text) };
      const items = await itemsOf(disk, [chosen(disk, 'f'), upload], windowOf(tokens), blobs);
      expect(items.filter(({ warning }) => warning)).toHaveLength(2);
      for (const item of items) expect(item.text).not.toMatch(/[\p{Surrogate}\uFFFD]/u);
    });
    await fc.assert(property, { seed: 6, numRuns: 40 });
  });
});

it('lists a folder without what is hidden or ignored, and reads none of its files', async () => {
  const files = {
    '.outriggerignore': 'payroll',
    '.gitignore': 'out',
    'a/payroll': '',
    'a/out/x': '',
    'a/b/c': 'private',
  };
  const disk = await diskWorkspace(files);
  expect((await itemsOf(disk, [chosen(disk, 'a', 'folder')]))[0].text).toMatch(/:\na\/b\/\na\/b\/c$/);
});

it('withholds what was captured before the chat was limited to one file', async () => {
  const [disk, blobs] = [await diskWorkspace({ f: '' }), newBlobs()];
  const git = { kind: 'git', uri: 'attachment:git', path: 'Git', blob: await blobs.put('private') };
  const [item] = await itemsOf(disk, [git], { scope: chosen(disk, 'f') }, blobs);
  expect([item.text.includes('private'), item.warning]).toEqual([false, expect.stringContaining('limited to f')]);
});
