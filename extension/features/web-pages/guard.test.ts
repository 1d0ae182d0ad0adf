import { expect, test } from 'vitest';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { isPublicAddress } from './addresses';
import { PUBLIC } from './testing/certificate';
import { redirect, serve, webRig } from './testing/rig';

// No address in this file is ever contacted: the rig's resolver and connections are its own.

const page = serve('text/plain', 'Hello');

test.each(
  `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 168.63.129.16 169.254.1.1 172.31.0.1 192.0.0.8 192.0.2.1 192.168.1.1
  198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 010.0.0.1 134744072 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 ::ffff:${PUBLIC}
  ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1 3fff::1 fc00::1 fe80::1 fec0::1 ff02::1
  2606:2800::1%eth0 name.test`.split(/\s+/),
)('%s is not public', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each([PUBLIC, '172.32.0.1', '2606:2800::1'])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test.each([
  ['http://docs.test/', 'Only https'],
  ['file:///etc/hosts', 'Only https'],
  ['docs.test', 'not a whole URL'],
  ['https://me:secret@docs.test/', 'user name'],
  ['https://app.localhost./', 'not a public address'],
  ['https://0x7f.1/', 'not a public address'],
  ['https://[::ffff:127.0.0.1]/', 'not a public address'],
  [`https://docs.test/${'a'.repeat(2000)}`, 'longer than'],
])('URL %# is refused before anyone is asked, also as a redirect', async (url, cause) => {
  const { tool, context, read, steps } = await webRig({ '/': redirect(url.includes('//') ? url : 'https://') });
  await expect(tool.prepare({ url }, context)).rejects.toThrow(cause);
  expect(steps).toEqual([]);
  await expect(read('/')).rejects.toThrow(cause);
  expect(steps).toEqual(['resolve docs.test', `connect ${PUBLIC} 443`]);
});

test.each([
  [['127.0.0.1'], 'not public'],
  [[PUBLIC, '10.0.0.1'], 'not public'],
  [[PUBLIC, '64:ff9b::a00:1'], 'not public'],
  [[], 'could not be resolved'],
])('a name that resolves to %j gets no connection', async (answers, cause) => {
  const { read, steps } = await webRig({ '/': page }, () => answers);
  await expect(read('/')).rejects.toThrow(cause);
  expect(steps).toEqual(['resolve docs.test']);
});

test('a name is checked again at each hop', async () => {
  const answers = [[PUBLIC], ['127.0.0.1']];
  const { read, requests } = await webRig({ '/': redirect('/next'), '/next': page }, () => answers.shift());
  await expect(read('/')).rejects.toThrow('not public');
  expect(requests).toHaveLength(1);
});

test('each redirect is approved before it is resolved, and carries no cookie', async () => {
  const { read, steps, requests } = await webRig({ '/': redirect('//other.test:8443/b?c=d#e'), '/b?c=d': page });
  const { content } = await read('/');
  expect(steps).toEqual([
    'resolve docs.test',
    `connect ${PUBLIC} 443`,
    'ask https://other.test:8443/b?c=d',
    'resolve other.test',
    `connect ${PUBLIC} 8443`,
  ]);
  expect(content).toContain('URL: https://other.test:8443/b?c=d\nRedirected from: https://docs.test/\n');
  expect(requests[1].socket.servername).toBe('other.test');
  expect(requests[1].headers.host).toBe('other.test:8443');
  expect(requests[1].headers).not.toHaveProperty('cookie');
});

test('five redirects are followed, and a sixth is not', async () => {
  const hops = Object.fromEntries([1, 2, 3, 4, 5, 6].map((left) => [`/${left}`, redirect(`/${left - 1}`)]));
  const { read } = await webRig({ ...hops, '/0': page });
  expect((await read('/5')).content).toContain('Hello');
  await expect(read('/6')).rejects.toThrow('more than 5 times');
});

test.each(['unnamed.test', PUBLIC])('the certificate must name %s', async (host) => {
  const { read, requests } = await webRig({ '/': page });
  await expect(read(`https://${host}/`)).rejects.toThrow('does not match');
  expect(requests).toEqual([]);
});

test('Auto asks before any name is resolved. A saved rule does not, except for a redirect', async () => {
  const { tool, steps } = await webRig({ '/?q=1': redirect('https://other.test/') });
  const standing = { mode: 'auto', rule: undefined };
  const permissions = { standingOf: async () => standing, remember: async () => {} };
  const { chat, server, waitingRow } = await chatRig({ tools: [tool], services: { permissions } });
  async function denyFirstQuestion() {
    server.reply({ calls: [{ name: 'web_read_page', arguments: { url: 'https://docs.test/?q=1' } }] });
    server.reply({ text: 'Understood.' });
    await chat.send('Read it', []);
    const row = await waitingRow();
    const { card } = (await rowsOf(chat))[row];
    await chat.approvals.decide(row, { allowed: false });
    await chat.settled();
    expect((await rowsOf(chat))[row].state).toBe('denied');
    return card.data.url;
  }
  expect(await denyFirstQuestion()).toBe('https://docs.test/?q=1');
  expect(steps).toEqual([]);
  standing.rule = 'allow';
  expect(await denyFirstQuestion()).toBe('https://other.test/');
  expect(steps).toEqual(['resolve docs.test', `connect ${PUBLIC} 443`]);
});
