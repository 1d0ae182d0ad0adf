import { expect, it } from 'vitest';
import { newKeyPair } from '../../../e2e/servers/ssh-server';
import { describeHostKey } from './host-key.node';
import { PASSWORD, remoteRig, sshServer } from './testing/rig';

it('gives the fingerprint that ssh-keygen prints', () => {
  const key = Buffer.from('AAAAC3NzaC1lZDI1NTE5AAAAIHZnNITHPpZ0yOyBHMGN4VvTfL4azcP6s9IT1p2pIvgp', 'base64');
  expect(describeHostKey(key)).toBe('ssh-ed25519 SHA256:BZ+r88VQVzBmF01v6ipSGM4A25o9lY+jYUg1urAqoyE');
});

it('has the key confirmed once, before the server hears of any user', async () => {
  const { ssh, editor, connect, listed } = await remoteRig();
  const hostKey = `ssh-ed25519 ${ssh.options.hostKeys[0]!.fingerprint}`;
  editor.confirmHostKey.mockImplementation(async ({ detail }) => {
    expect(detail).toContain(hostKey);
    expect(ssh.signIns).toEqual([]);
    expect(editor.askSecret).not.toHaveBeenCalled();
    expect(listed().state).toBe('asking');
    return true;
  });
  expect([await connect(), await connect()]).toEqual(['connected', 'connected']);
  expect(editor.confirmHostKey).toHaveBeenCalledOnce();
  expect(listed().hostKey).toBe(hostKey);
});

it('pins and sends nothing when the key is not confirmed', async () => {
  const { ssh, editor, connect, listed } = await remoteRig();
  editor.confirmHostKey.mockResolvedValue(false);
  expect(await connect()).toBe('disconnected');
  expect([listed().hostKey, ssh.signIns]).toEqual([undefined, []]);
});

it('refuses a key that changes while the user reads the first', async () => {
  const { ssh, editor, connect } = await remoteRig();
  editor.confirmHostKey.mockImplementation(() => ssh.replaceHostKeys(newKeyPair()).then(() => true));
  expect(await connect()).toContain('has changed');
  expect(ssh.signIns).toEqual([]);
});

it.each(['ed25519', 'ecdsa'] as const)('refuses another %s key, and offers no way past it', async (type) => {
  const { ssh, editor, state, connect, listed } = await remoteRig();
  await connect();
  const [pinned, other] = [ssh.options.hostKeys[0]!, newKeyPair(type)];
  await ssh.replaceHostKeys(other);
  ssh.signIns.length = 0;

  const problem = await connect();
  expect(problem).toMatch(/host key of 127.0.0.1:\d+ has changed/);
  expect(problem).toContain(pinned.fingerprint);
  expect(problem).toContain(other.fingerprint);
  expect([ssh.signIns, state.servers]).toEqual([[], []]);
  expect(editor.confirmHostKey).toHaveBeenCalledOnce();
  expect(listed().hostKey).toContain(pinned.fingerprint);
});

it('keeps the pin when the host is removed and added under another name', async () => {
  const { ssh, hosts, profile, connect } = await remoteRig();
  await connect();
  await ssh.replaceHostKeys(newKeyPair());
  await hosts.remove('gpu');
  await hosts.save({ ...profile, id: 'again', username: 'other' });
  expect(await connect('again')).toContain('has changed');
});

it('takes a damaged pin for a changed key', async () => {
  const { memory, connect } = await remoteRig();
  await connect();
  for (const name of memory.keys()) memory.set(name, { from: 'elsewhere' });
  expect(await connect()).toContain('has changed');
});

it.each(['ecdsa', 'rsa'] as const)('stays with a pinned %s key when the server gains a better one', async (type) => {
  const pinned = newKeyPair(type);
  const { ssh, editor, connect } = await remoteRig({ hostKeys: [pinned] });
  await connect();
  await ssh.replaceHostKeys(newKeyPair(), pinned);
  expect(await connect()).toBe('connected');
  expect(editor.confirmHostKey).toHaveBeenCalledOnce();
});

it('forgets a pin with its connection and its passwords, and no other host’s', async () => {
  const { ssh, hosts, profile, editor, state, connect, listed } = await remoteRig();
  const second = await sshServer({ ollamaPort: profile.ollamaPort });
  await hosts.save({ ...profile, id: 'second', port: second.port });
  state.typed.push(PASSWORD);
  await connect();
  await connect('second');

  await hosts.forgetKey('gpu');
  expect(listed()).toMatchObject({ state: 'disconnected', hostKey: undefined });
  expect(state.servers.map(({ tunnel }) => tunnel?.name)).toEqual(['second']);
  expect(await connect('second')).toBe('connected');

  const replacement = newKeyPair();
  await ssh.replaceHostKeys(replacement);
  ssh.signIns.length = 0;
  expect(await connect()).toBe('disconnected');
  expect(editor.confirmHostKey.mock.lastCall![0].detail).toContain(replacement.fingerprint);
  expect(ssh.signIns).toEqual(['none']);
});
