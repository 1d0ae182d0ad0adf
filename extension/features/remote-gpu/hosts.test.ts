import { afterEach, describe, expect, it, vi } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { KEEP_ALIVE_MS } from './link.node';
import { PASSWORD, remoteRig } from './testing/rig';

afterEach(() => void vi.useRealTimers());

function chat(address: string, { content = 'Hi', signal = undefined as AbortSignal | undefined } = {}) {
  const body = JSON.stringify({ model: 'big', messages: [{ role: 'user', content }], stream: true });
  return fetch(`${address}/api/chat`, { method: 'POST', body, signal });
}

async function connected() {
  const rig = await remoteRig();
  expect(await rig.connect()).toBe('connected');
  return rig;
}

describe('the tunnel', () => {
  it('is handed over under a name that outlasts the connection', async () => {
    const { ssh, profile, state, editor } = await connected();
    expect(state.servers).toEqual([
      {
        provider: 'ollama',
        endpoint: `ssh://ada@127.0.0.1:${ssh.port}/${profile.ollamaPort}`,
        headers: {},
        tunnel: { name: 'gpu', address: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{64}$/) },
      },
    ]);
    expect(editor.onModelsChanged).toHaveBeenCalledOnce();
  });

  it('carries a request and a reply that are larger than an SSH window', async () => {
    const { ollama, address } = await connected();
    const text = 'é'.repeat(3_000_000);
    ollama.reply({ text, pieceLength: 100_000 });
    const lines = (await (await chat(address(), { content: text })).text()).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).message.content).join('') === text).toBe(true);
    const [{ body, headers }] = ollama.requests;
    expect(body.messages[0].content === text).toBe(true);
    // Ollama refuses a Host that is not its own.
    expect(`http://${headers.host}`).toBe(ollama.origin);
  });

  it.each(['', 'Some'])('passes a Stop on to Ollama, after "%s"', async (holdAfter) => {
    const { ollama, address } = await connected();
    const reply = ollama.reply({ text: 'Some words and more', holdAfter });
    const stop = new AbortController();
    const reading = chat(address(), stop).then((response) => response.text());
    await reply.held;
    stop.abort();
    await expect(reading).rejects.toThrow('aborted');
    await reply.hungUp;
  });

  it('does not make a whole reply of one that Ollama broke off', async () => {
    const { ollama, address } = await connected();
    ollama.reply({ text: 'Some words and more', cutAfter: 'Some' });
    await expect(chat(address()).then((response) => response.text())).rejects.toThrow(/terminated|fetch failed/);
  });

  it('answers no program that lacks its secret, and no web page', async () => {
    const { ollama, address } = await connected();
    const { origin } = new URL(address());
    ollama.lookups.length = 0;
    const responses = await Promise.all([
      fetch(`${origin}/api/tags`),
      fetch(`${origin}/${'0'.repeat(64)}/api/tags`),
      fetch(`${address()}/api/tags`, { headers: { origin: 'http://localhost:3000' } }),
    ]);
    expect(responses.map(({ status }) => status)).toEqual([403, 403, 403]);
    expect(ollama.lookups).toEqual([]);
  });

  it('says so when Ollama stops, and stays open', async () => {
    const { ollama, address, listed } = await connected();
    await ollama.close();
    const response = await chat(address());
    expect([response.status, await response.text()]).toEqual([502, expect.stringContaining('No Ollama listens')]);
    expect(listed().state).toBe('connected');
  });
});

describe('a drop', () => {
  it('takes the models away, says so, cuts the reply, and waits to be asked', async () => {
    const { ollama, ssh, state, editor, address, listed, connect } = await connected();
    const [before] = state.servers;
    const old = address();
    ollama.reply({ text: 'Some words and more', holdAfter: 'Some' });
    const response = await chat(old);
    const { total } = ssh.counts;

    ssh.cut();
    await expect(response.text()).rejects.toThrow('terminated');
    expect(state.servers).toEqual([]);
    expect(editor.onModelsChanged).toHaveBeenCalledTimes(2);
    expect(editor.onDrop.mock.calls).toEqual([['gpu', listed().problem]]);
    expect(listed()).toMatchObject({ state: 'disconnected', problem: expect.stringContaining('gpu was lost') });

    const late = await chat(old);
    expect([late.status, await late.text()]).toEqual([410, expect.stringContaining('connection to gpu has ended')]);
    expect(ssh.counts.total).toBe(total);

    expect(await connect()).toBe('connected');
    expect(state.servers).toEqual([before]);
  });

  it('is given as the cause to a request that has no answer yet', async () => {
    const { ollama, ssh, address } = await connected();
    const reply = ollama.reply({ text: 'Never', holdAfter: '' });
    const waiting = chat(address());
    await reply.held;
    ssh.cut();
    expect(await (await waiting).text()).toContain('connection to gpu has ended');
  });

  it('is noticed on a link that only goes silent', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { ssh, editor, state } = await connected();
    ssh.freeze();
    await vi.advanceTimersByTimeAsync(4 * KEEP_ALIVE_MS);
    expect(editor.onDrop).toHaveBeenCalledWith('gpu', expect.stringContaining('does not answer'));
    expect(state.servers).toEqual([]);
  });
});

describe('a connection', () => {
  it('is made only when asked for, and once for two requests', async () => {
    const { ssh, hosts, profile, editor } = await remoteRig();
    await hosts.save({ ...profile, id: 'second' });
    hosts.followSetting();
    expect(ssh.counts.total).toBe(0);
    await Promise.all([hosts.connect('gpu'), hosts.connect('gpu')]);
    expect(editor.confirmHostKey).toHaveBeenCalledOnce();
    expect(ssh.signIns.filter((signIn) => signIn.includes(PASSWORD))).toHaveLength(1);
  });

  type Rig = Awaited<ReturnType<typeof remoteRig>>;
  const endings: [string, (rig: Rig) => unknown][] = [
    ['Disconnect', ({ hosts }) => hosts.disconnect('gpu')],
    ['an edit', ({ hosts, profile }) => hosts.save({ ...profile, username: 'eve' }, 'gpu')],
    ['removal', ({ hosts }) => hosts.remove('gpu')],
    ['a hand’s edit of the setting', ({ hosts, state }) => [(state.setting = 'broken'), hosts.followSetting()]],
  ];

  it.each(endings)('ends on %s, which is no drop', async (_, end) => {
    const rig = await connected();
    await end(rig);
    expect(rig.state.servers).toEqual([]);
    await eventually(() => expect(rig.ssh.counts.open).toBe(0));
    expect(rig.editor.onModelsChanged).toHaveBeenCalledTimes(2);
    expect(rig.editor.onDrop).not.toHaveBeenCalled();
  });

  it.each(endings)('that waits for a password is given up on %s', async (_, end) => {
    const rig = await remoteRig();
    rig.editor.askSecret.mockImplementation(async () => {
      await end(rig);
      return PASSWORD;
    });
    expect(await rig.connect()).toBe('disconnected');
    expect(rig.editor.askSecret.mock.lastCall![0].signal.aborted).toBe(true);
    expect(rig.ssh.signIns).toEqual(['none']);
  });

  it('can be cancelled before the host has answered', async () => {
    const { hosts, editor } = await remoteRig();
    const attempt = hosts.connect('gpu');
    hosts.disconnect('gpu');
    expect(await attempt).toEqual({ state: 'disconnected' });
    expect(editor.confirmHostKey).not.toHaveBeenCalled();
  });

  it('stays through a save that changes nothing, and through changes to other hosts', async () => {
    const { hosts, profile, listed } = await connected();
    await hosts.save(profile, 'gpu');
    await hosts.save({ ...profile, id: 'second' });
    await hosts.remove('second');
    expect(listed().state).toBe('connected');
  });

  it('is asked for by its name in any case, and a broken entry is explained', async () => {
    const { hosts, state, profile } = await remoteRig();
    state.setting = [profile, { id: 'old' }];
    expect(hosts.idNamed('GPU')).toBe('gpu');
    expect(() => hosts.idNamed('old')).toThrow(/No remote host is named "old".*\n.*The host is missing/);
  });
});
