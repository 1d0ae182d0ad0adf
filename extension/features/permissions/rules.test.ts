import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import { read, rowsOf, tool } from '../../testing/chat-rig';
import { MAX_ARGUMENT_CHARACTERS } from './full-context';
import { permissionRig } from './testing/rig';

const input = { path: 'a' };
const writer = { tool: 'files/write' };
const reader = { tool: 'files/read' };

/** Cautions when its path is `risky`. */
const probe = (effect, ran = []) => ({
  name: `probe/${effect}`,
  description: effect,
  effect,
  schema: z.object({ path: z.string() }),
  async prepare({ path }, context) {
    if (path === 'risky') context.caution('Take care.');
    return { title: path, run: async () => ({ content: `${ran.push(effect)}` }) };
  },
});

describe.each([
  // mode, rule, then what becomes of: a read, any other effect, and any call with a caution
  ['ask', undefined, 'runs', 'asks', 'asks'],
  ['ask', 'allow', 'runs', 'runs', 'asks'],
  ['ask', 'ask', 'asks', 'asks', 'asks'],
  ['ask', 'deny', 'refused', 'refused', 'refused'],
  ['auto', undefined, 'runs', 'runs', 'asks'],
  ['auto', 'allow', 'runs', 'runs', 'asks'],
  ['auto', 'ask', 'asks', 'asks', 'asks'],
  ['auto', 'deny', 'refused', 'refused', 'refused'],
])('in mode %s with rule %s', (mode, action, ofRead, ofEffect, ofCaution) => {
  it(`a read ${ofRead}, an effect ${ofEffect}, a caution ${ofCaution}`, async () => {
    const ran = [];
    const effects = ['read', 'write', 'execute', 'network'];
    const { rpc, call } = await permissionRig({ tools: effects.map((effect) => probe(effect, ran)) });
    await rpc.request('permissions/set-mode', { mode });
    for (const effect of effects) {
      await rpc.request('permissions/set-rule', { tool: `probe/${effect}`, action });
      for (const path of ['plain', 'risky']) {
        const { asked } = await call(`probe_${effect}`, { path }, { allowed: false });
        const outcome = ran.splice(0).length > 0 ? 'runs' : asked ? 'asks' : 'refused';
        expect(outcome, `${path} ${effect}`).toBe(path === 'risky' ? ofCaution : effect === 'read' ? ofRead : ofEffect);
      }
    }
  });
});

describe('the mode', () => {
  it('follows the user’s default until the workspace has its own, and is Ask first without trust', async () => {
    const { rpc, call, user, feature, host } = await permissionRig();
    user.defaultMode = 'auto';
    expect((await call('files_write', input)).row.allowedBy).toBe('auto');
    await feature.commands['outrigger.toggleApprovalMode']();
    expect(host.inform).toHaveBeenCalledWith(expect.stringContaining('asks first'));
    expect((await call('files_write', input)).asked).toBe(true);
    await rpc.request('permissions/set-mode', {});
    expect((await call('files_write', input)).asked).toBe(false);

    await rpc.request('permissions/set-mode', { mode: 'auto' });
    await rpc.request('permissions/set-rule', { ...writer, action: 'allow' });
    user.isTrusted = false;
    expect((await call('files_write', input)).asked).toBe(true);
    await expect(rpc.request('permissions/set-mode', { mode: 'auto' })).rejects.toThrow('untrusted');
  });
});

describe('rules', () => {
  it('hold for one chat when so chosen, and go with that chat', async () => {
    const { rpc, call, chat, chats } = await permissionRig();
    await call('files_write', input, { allowed: true, remember: 'chat' });
    expect(await call('files_write', input)).toMatchObject({ asked: false, row: { allowedBy: 'rule' } });
    expect((await call('files_write', input, undefined, await chats.get(crypto.randomUUID()))).asked).toBe(true);

    await rpc.request('permissions/set-rule', { ...reader, action: 'ask' });
    const listed = async () => (await rpc.request('permissions/rules', {})).rules;
    expect((await listed())[0]).toEqual({ ...writer, action: 'allow', chatId: chat.id, chatTitle: 'Go' });
    await chats.delete(chat.id);
    await expect.poll(listed).toEqual([{ ...reader, action: 'ask' }]);
  });

  it('let the stricter win whatever its reach, and Always allow replace Always ask', async () => {
    const { rpc, call, chat } = await permissionRig();
    await rpc.request('permissions/set-rule', { ...writer, chatId: chat.id, action: 'allow' });
    await rpc.request('permissions/set-rule', { ...writer, action: 'ask' });
    expect((await call('files_write', input, { allowed: true, remember: 'always' })).asked).toBe(true);
    expect((await call('files_write', input)).asked).toBe(false);
    await rpc.request('permissions/set-rule', { ...writer, chatId: chat.id, action: 'deny' });
    expect(await call('files_write', input)).toMatchObject({ asked: false, row: { state: 'denied' } });
  });

  it('do not pass to a tool of the same name from another source', async () => {
    const remote = { ...tool('files/write', 'write', () => 'ok'), source: 'https://one.test' };
    const { call } = await permissionRig({ tools: [remote] });
    await call('files_write', input, { allowed: true, remember: 'always' });
    expect((await call('files_write', input)).asked).toBe(false);
    for (const source of ['https://two.test', undefined]) {
      remote.source = source;
      expect((await call('files_write', input)).asked).toBe(true);
    }
  });

  it('can deny for good, but not allow for good, from a call with a caution', async () => {
    const { call, permissions } = await permissionRig({ tools: [probe('write')] });
    await call('probe_write', { path: 'risky' }, { allowed: true, remember: 'always' });
    expect(await permissions.rules()).toEqual([]);
    await call('probe_write', { path: 'risky' }, { allowed: false, remember: 'always' });
    expect(await permissions.rules()).toEqual([{ tool: 'probe/write', action: 'deny' }]);
  });

  it('keep two reads waiting at once, each for its own answer', async () => {
    const { rpc, chat, server, messages } = await permissionRig();
    await rpc.request('permissions/set-rule', { ...reader, action: 'ask' });
    server.reply({ calls: [read('a'), read('b')] });
    server.reply({ text: 'Done.' });
    await chat.send('Go', []);
    const states = async () => (await rowsOf(chat)).slice(1, 3).map((row) => row.state);
    await expect.poll(states).toEqual(['waiting', 'waiting']);
    await chat.approvals.decide(2, { allowed: true, remember: 'always' });
    await expect.poll(states).toEqual(['waiting', 'completed']);
    expect(chat.status.activity.kind).toBe('approval');
    await chat.approvals.decide(1, { allowed: false });
    await chat.settled();
    expect(messages().slice(-2)).toMatchObject([
      { content: expect.stringContaining('denied') },
      { content: 'text of b' },
    ]);
  });
});

describe('the saved file', () => {
  it('counts another window’s change before the next effect, and spares reads the disk', async () => {
    const { call, inWindow, permissions, saved, view, capabilities, chat } = await permissionRig();
    await permissions.setMode('auto');
    view.notify.mockClear();
    await inWindow().setMode('ask');
    expect((await call('files_write', input)).asked).toBe(true);
    expect(view.notify).toHaveBeenCalledWith('permissions/changed', {});

    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    await permissions.rules();
    await inWindow().setRule(reader, 'deny');
    const reads = vi.spyOn(saved.storage, 'read');
    const standing = () => permissions.standingOf(capabilities.tools[0], chat.id);
    await Promise.all(Array.from({ length: 20 }, standing));
    expect(reads).not.toHaveBeenCalled();
    vi.advanceTimersByTime(2000);
    expect((await standing()).rule).toBe('deny');
  });

  it('loses no rule when two windows save at once', async () => {
    const { inWindow, permissions } = await permissionRig();
    const windows = [inWindow(), inWindow()];
    await Promise.all([0, 1, 2, 3, 4, 5].map((n) => windows[n % 2].setRule({ tool: `t/${n}` }, 'deny')));
    expect(await permissions.rules()).toHaveLength(6);
  });

  it.each([
    ['empty', ''],
    ['torn', '{"version":1,"mode":"auto","ru'],
    ['holding one bad rule', '{"version":1,"mode":"auto","rules":[{"tool":"a","action":"maybe"}]}'],
    ['without a version', '{"mode":"auto","rules":[]}'],
  ])('asks for everything when it is %s, and is kept when the user starts over', async (_, content) => {
    const { rpc, call, saved, user, host, written } = await permissionRig();
    const path = join(saved.root, 'permissions.json');
    user.defaultMode = 'auto';
    writeFileSync(path, content);
    expect((await call('files_read', input)).asked).toBe(true);
    expect((await call('files_write', input, { allowed: true, remember: 'always' })).result).toContain('damaged');
    await expect(rpc.request('permissions/set-mode', { mode: 'auto' })).rejects.toThrow('damaged');
    expect([readFileSync(path, 'utf8'), written, host.warn.mock.calls.length]).toEqual([content, [], 1]);

    await rpc.request('permissions/reset', {});
    const copy = readdirSync(saved.root).find((name) => name.includes('damaged'));
    expect(readFileSync(join(saved.root, copy), 'utf8')).toBe(content);
    expect((await call('files_read', input)).asked).toBe(false);
    expect((await call('files_write', input)).asked).toBe(true);
  });

  it('is neither obeyed nor written when it is newer', async () => {
    const { rpc, call, saved } = await permissionRig();
    const [path, content] = [join(saved.root, 'permissions.json'), '{"version":2,"mode":"auto","rules":[]}'];
    writeFileSync(path, content);
    expect((await call('files_write', input)).asked).toBe(true);
    await expect(rpc.request('permissions/set-rule', { ...writer, action: 'ask' })).rejects.toThrow('newer');
    await rpc.request('permissions/reset', {});
    expect(readFileSync(path, 'utf8')).toBe(content);
  });

  it('asks while it cannot be read, and keeps no rule that it could not write', async () => {
    const { rpc, call, saved } = await permissionRig();
    await rpc.request('permissions/set-mode', { mode: 'auto' });
    vi.spyOn(saved.storage, 'write').mockRejectedValue(new Error('No space left.'));
    await expect(rpc.request('permissions/set-rule', { ...writer, action: 'deny' })).rejects.toThrow('No space');
    expect((await call('files_write', input)).row.allowedBy).toBe('auto');
    vi.spyOn(saved.storage, 'read').mockRejectedValue(new Error('No access.'));
    expect((await call('files_write', input)).asked).toBe(true);
  });
});

describe('Review Full Context', () => {
  async function review(path) {
    const { rpc, call, chat, host } = await permissionRig({ tools: [{ ...probe('network'), source: 'server' }] });
    await call('probe_network', { path: 'risky', more: path }, async (row) => {
      await rpc.request('permissions/review', { chatId: chat.id, row });
      expect((await rowsOf(chat))[row].state).toBe('waiting');
      return { allowed: false };
    });
    const errors = [];
    const text = host.showJson.mock.calls[0][1];
    const shown = parse(text, errors);
    expect(errors).toEqual([]);
    return { text, shown };
  }

  it('shows the whole call, with unseen characters spelled out, and leaves it waiting', async () => {
    const more = `${'long '.repeat(20_000)}\u202e\u{e0041}\n// end`;
    const { text, shown } = await review(more);
    expect(shown).toMatchObject({ tool: 'probe/network', source: 'server', effect: 'network', caution: 'Take care.' });
    expect(shown.arguments).toEqual({ path: 'risky', more });
    expect(text).toContain('\\u202e\\udb40\\udc41');
  });

  it('is bounded, and says what it leaves out', async () => {
    const { text } = await review('x'.repeat(MAX_ARGUMENT_CHARACTERS + 5000));
    expect(text.length).toBeLessThan(MAX_ARGUMENT_CHARACTERS + 1000);
    expect(text).toMatch(/last 50\d\d characters are left out/);
  });
});
