import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { AgentProtocol, utils, type ParsedKey } from 'ssh2';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { newKeyPair, type KeyPair } from '../../../e2e/servers/ssh-server';
import { eventually } from '../../../shared/testing/waiting';
import { PASSWORD, remoteRig, scratchFile, sshServer } from './testing/rig';

const passwordsIn = (signIns: string[]) => signIns.filter((signIn) => signIn.startsWith('password'));

describe('a password', () => {
  it('is asked for once, and reaches neither the setting nor the page', async () => {
    const { editor, state, secrets, connect } = await remoteRig();
    expect([await connect(), await connect()]).toEqual(['connected', 'connected']);
    expect(editor.askSecret).toHaveBeenCalledOnce();
    expect([...secrets.values()]).toEqual([PASSWORD]);
    expect(JSON.stringify([state, editor.onListChanged.mock.calls])).not.toContain(PASSWORD);
  });

  it('is asked for again once it is refused, and is kept only when it works', async () => {
    const { ssh, editor, state, secrets, connect } = await remoteRig();
    await connect();
    ssh.options.password = 'new';
    state.typed.push('a', 'b', 'c', 'new');
    expect(await connect()).toMatch(/refused the password of ada/);
    expect(editor.askSecret.mock.lastCall![0].detail).toContain('refused the last one');
    expect(secrets.size).toBe(0);
    expect(await connect()).toBe('connected');
    expect([...secrets.values()]).toEqual(['new']);
  });

  it.each(['username', 'port', 'host'])('does not follow a profile whose %s is edited by hand', async (field) => {
    const { ssh, state, profile, editor, connect } = await remoteRig();
    const other = await sshServer();
    await connect();
    ssh.signIns.length = 0;
    // 127.1 is another name for 127.0.0.1.
    state.setting = [{ ...profile, [field]: { username: 'eve', port: other.port, host: '127.1' }[field] }];
    expect(await connect()).toBe('disconnected');
    expect(editor.askSecret).toHaveBeenCalledTimes(2);
    expect(passwordsIn([...ssh.signIns, ...other.signIns])).toEqual([]);
  });

  it('survives a new name, and goes with the last profile that uses it', async () => {
    const { hosts, profile, secrets, connect } = await remoteRig();
    await connect();
    await hosts.save({ ...profile, id: 'renamed' }, 'gpu');
    await hosts.save({ ...profile, id: 'twin' });
    await hosts.remove('renamed');
    expect(await connect('twin')).toBe('connected');
    await hosts.remove('twin');
    expect(secrets.size).toBe(0);
  });

  it('is not asked for where the server takes none', async () => {
    const { editor, connect } = await remoteRig({ methods: ['publickey'] });
    expect(await connect()).toContain('takes no passwords');
    expect(editor.askSecret).not.toHaveBeenCalled();
  });

  it('answers the first question of a keyboard-interactive server, and no second one', async () => {
    const { ssh, connect } = await remoteRig({ methods: ['keyboard-interactive'] });
    expect(await connect()).toBe('connected');
    ssh.options.questions.push('Code: ');
    expect(await connect()).toContain('wants a second step');
    expect(ssh.signIns.at(-1)).toBe('Code: ');
  });
});

describe('a key file', () => {
  const withKey = (key: KeyPair, keyFile = scratchFile(key.private)) =>
    remoteRig({ authorizedKey: key }, { auth: 'key', keyFile });

  it.each(['ed25519', 'ecdsa', 'rsa'] as const)('of type %s signs in with no question', async (type) => {
    const { editor, connect } = await withKey(newKeyPair(type));
    expect(await connect()).toBe('connected');
    expect(editor.askSecret).not.toHaveBeenCalled();
  });

  it('is found under ~', async () => {
    const key = newKeyPair();
    vi.stubEnv(process.platform === 'win32' ? 'USERPROFILE' : 'HOME', dirname(scratchFile(key.private)));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await (await withKey(key, '~/file')).connect()).toBe('connected');
  });

  it('is unlocked by a passphrase that is kept, and never sent as a password', async () => {
    const { ssh, state, profile, editor, connect } = await withKey(newKeyPair('ed25519', 'open sesame'));
    state.typed = ['a', 'b', 'c', 'd', 'open sesame'];
    expect(await connect()).toMatch(/is encrypted, and the passphrase did not unlock it/);
    expect([await connect(), await connect()]).toEqual(['connected', 'connected']);
    expect(editor.askSecret).toHaveBeenCalledTimes(5);
    state.setting = [{ ...profile, auth: 'password' }];
    await connect();
    expect(passwordsIn(ssh.signIns)).toEqual([]);
  });

  it.each([
    ['missing', () => scratchFile(), 'does not exist'],
    ['a folder', () => dirname(scratchFile()), 'is not a private key'],
    ['other text', () => scratchFile('hello'), 'is not a private key'],
    ['cut short', () => scratchFile(newKeyPair().private.replace(/\n.*\n.*\n/, '\n')), 'is not a private key'],
    ['the public half', () => scratchFile(newKeyPair().public), 'is a public key'],
    ['not authorized', () => scratchFile(newKeyPair().private), 'refused the key'],
  ])('that is %s is explained', async (_, path, problem) => {
    expect(await (await withKey(newKeyPair(), path())).connect()).toContain(problem);
  });
});

describe('the agent', () => {
  async function startAgent(...pairs: KeyPair[]): Promise<string> {
    const keys = pairs.map((pair) => utils.parseKey(pair.private) as ParsedKey);
    const server = createServer((socket) => {
      const agent = new AgentProtocol(false);
      agent.on('identities', (request) => agent.getIdentitiesReply(request, keys));
      agent.on('sign', (request, wanted, data) => {
        agent.signReply(request, keys.find((key) => key.getPublicSSH().equals(wanted.getPublicSSH()))!.sign(data));
      });
      socket
        .on('error', () => {})
        .pipe(agent)
        .pipe(socket);
    });
    await once(server.listen(scratchFile()), 'listening');
    onTestFinished(() => void server.close());
    return server.address() as string;
  }

  const authorizedKey = newKeyPair();

  it.each([
    ['holds the key', () => startAgent(newKeyPair(), authorizedKey), /^connected$/],
    ['holds another', () => startAgent(newKeyPair()), /refused every key of the SSH agent for ada/],
    ['holds none', () => startAgent(), /holds no key/],
    ['has gone', async () => scratchFile(), /No SSH agent answers at/],
    ['was never started', async () => undefined, /SSH_AUTH_SOCK is not set/],
  ])('%s', async (_, start, outcome) => {
    const { editor, connect } = await remoteRig({ authorizedKey }, { auth: 'agent' });
    editor.agentPath = await start();
    expect(await connect()).toMatch(outcome);
  });
});

describe('a host that cannot be used', () => {
  it('is unreachable', async () => {
    const { ssh, editor, connect } = await remoteRig();
    await ssh.close();
    expect(await connect()).toBe(`Cannot connect to 127.0.0.1:${ssh.port}. No SSH server listens on that port.`);
    expect(editor.confirmHostKey).not.toHaveBeenCalled();
  });

  it('does not speak SSH', async () => {
    const server = createServer((socket) => socket.resume().end('HTTP/1.1 400 Bad Request\r\n\r\n'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const { connect } = await remoteRig({}, { port: (server.address() as AddressInfo).port });
    expect(await connect()).toContain('did not answer as SSH');
  });

  it.each([
    ['prohibits forwarding', { prohibitsForwarding: true }, /prohibits forwarding to 127.0.0.1:\d+/],
    ['runs no Ollama', { ollamaPort: undefined }, /No Ollama listens at 127.0.0.1:\d+ on gpu/],
  ])('%s, and is left', async (_, options, problem) => {
    const { ssh, state, editor, connect } = await remoteRig(options);
    expect(await connect()).toMatch(problem);
    expect(state.servers).toEqual([]);
    await eventually(() => expect(ssh.counts.open).toBe(0));
    expect(editor.onDrop).not.toHaveBeenCalled();
  });

  it('has something else on Ollama’s port', async () => {
    const { port } = await sshServer();
    const { connect } = await remoteRig({ ollamaPort: port }, { ollamaPort: port });
    expect(await connect()).toContain('does not answer as Ollama');
  });
});
