import { spawn } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { tempStorage } from '../../testing/temp-storage';
import { findBrowser, usualPlaces } from './find-browser.node';
import { browserFeature } from './index.node';
import { IDLE_MS } from './sessions.node';
import { hostWith } from './testing/host';
import { browserRig, processes, site } from './testing/rig';

const SPINNING = `<script>navigator.sendBeacon('/spinning'); setTimeout(() => { for (;;); })</script>`;

/** A browser leads a process group of its own. */
function watchBrowserOf(parent: number): () => Promise<unknown> {
  const leaders = processes().filter((each) => each.parent === parent && each.group === each.id);
  expect(leaders).toHaveLength(1);
  return () => eventually(() => expect(processes().filter(({ group }) => group === leaders[0].id)).toEqual([]));
}

describe.runIf(process.platform === 'linux')('the browser ends', () => {
  test('with a host that is killed, even while its page spins', async () => {
    const { url, seen } = await site({ '/': SPINNING });
    const env = { ...process.env, TMPDIR: tempStorage().root };
    const host = spawn(process.execPath, ['--import', 'tsx', join(__dirname, 'testing/doomed-host.ts'), url], { env });
    onTestFinished(() => void host.kill('SIGKILL'));
    await eventually(() => expect(seen.paths).toContain('/spinning'));
    const ended = watchBrowserOf(host.pid);
    host.kill('SIGKILL');
    await ended();
  });

  test('on Stop, which does not wait for the page', async () => {
    const { render, context, seen, sessions } = await browserRig({ '/': SPINNING });
    const rendering = render();
    await eventually(() => expect(seen.paths).toContain('/spinning'));
    const ended = watchBrowserOf(process.pid);
    context.stop();
    await expect(rendering).rejects.toBe(context.signal.reason);
    expect(await sessions.current(context.chatId)).toBeUndefined();
    await ended();
  });

  test('when idle, and starts again on the next render', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const { render, call } = await browserRig({ '/': 'Hello' });
    await render();
    const ended = watchBrowserOf(process.pid);
    vi.advanceTimersByTime(IDLE_MS);
    await ended();
    await expect(call({ action: 'inspect' })).rejects.toThrow('No page is open');
    expect((await render()).content).toContain('Hello');
  });

  test('with its chat, in which Auto asked only for the unknown port and Plan could not click', async () => {
    const own = await site({ '/': `<button onclick="fetch('/clicked')">Go</button>` });
    const other = await site();
    const permissions = { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} };
    const { chat, chats, capabilities, server, say, waitingRow } = await chatRig({ services: { permissions } });
    const feature = browserFeature(chats, hostWith(new Set([own.port])));
    onTestFinished(() => feature.disposables[0].dispose());
    capabilities.tools = await feature.tools();
    const script = (...inputs: object[]) => {
      server.reply({ calls: inputs.map((input) => ({ name: 'browser_action', arguments: input })) });
      server.reply({ text: 'Done.' });
    };
    const click = { action: 'click', target: 'button' };

    script({ action: 'render', url: other.url });
    await chat.send('Look', []);
    await chat.approvals.decide(await waitingRow(), { allowed: false });
    await chat.settled();
    expect(other.seen.connections).toBe(0);

    await chat.choose({ mode: 'plan' });
    script({ action: 'render', url: own.url }, click, { ...click, action: 'fill', text: '' });
    await say('Plan');
    expect(own.seen.paths).not.toContain('/clicked');
    await chat.choose({ mode: 'agent' });
    script(click);
    await say('Act');
    await eventually(() => expect(own.seen.paths).toContain('/clicked'));
    const states = (await rowsOf(chat)).filter(({ kind }) => kind === 'tool').map(({ state }) => state);
    expect(states).toEqual(['denied', 'completed', 'denied', 'denied', 'completed']);

    const ended = watchBrowserOf(process.pid);
    await chats.delete(chat.id);
    await ended();
  });
});

describe('finding a browser', () => {
  test('passes over programs in the workspace, and links to them', async () => {
    const { root } = tempStorage();
    const [workspace, planted, link, installed] = ['work', 'work/chromium', 'link', 'chromium'].map((name) =>
      join(root, name),
    );
    mkdirSync(workspace);
    for (const path of [planted, installed]) writeFileSync(path, '', { mode: 0o755 });
    symlinkSync(planted, link);
    expect(await findBrowser('', [workspace], [root, planted, link, installed])).toBe(installed);
    await expect(findBrowser('', [workspace], [planted])).rejects.toThrow('Outrigger downloads none');
    await expect(findBrowser(link, [workspace], [installed])).rejects.toThrow('outside the workspace');
    await expect(findBrowser('chromium', [workspace], [installed])).rejects.toThrow('not the absolute path');
    expect(await findBrowser(installed, [workspace], [])).toBe(installed);
  });

  test('knows each system, and takes no relative folder from PATH', () => {
    expect(usualPlaces('win32', { 'PROGRAMFILES(X86)': 'C:\\Apps', PATH: '.;bin' })).toEqual([
      'C:\\Apps\\Google\\Chrome\\Application\\chrome.exe',
      'C:\\Apps\\Microsoft\\Edge\\Application\\msedge.exe',
      'C:\\Apps\\Chromium\\Application\\chrome.exe',
    ]);
    expect(usualPlaces('darwin', {})[0]).toBe('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
    const onLinux = usualPlaces('linux', { PATH: ':bin:/tools' });
    expect(onLinux).toContain('/tools/chromium');
    expect(onLinux.filter((path) => !path.startsWith('/'))).toEqual([]);
  });
});
