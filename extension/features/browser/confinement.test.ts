import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect } from 'node:net';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { toolContext } from '../../core/workspace/testing/tool-context';
import { parseLoopbackUrl } from './loopback';
import { startProxy } from './proxy.node';
import { browserRig, site, type Pages } from './testing/rig';

// Every address here is a server of the test's own, so a guard that fails reaches nobody else.

const redirect = (location: string) => (response) => response.writeHead(302, { location }).end();

/** Tries every way to reach `host`, and says "Tried" once all have ended. */
const tryEverything = (host: string, udpPort: number) => `
  <link rel="preconnect" href="http://${host}"><link rel="dns-prefetch" href="http://${host}">
  <link rel="prefetch" href="http://${host}/prefetch"><link rel="stylesheet" href="http://${host}/style">
  <script type="speculationrules">{ "prefetch": [{ "urls": ["http://${host}/a"] }], "prerender": [{ "urls": ["http://${host}/b"] }] }</script>
  <img src="http://${host}/image"><iframe src="http://${host}/frame"></iframe>
  <script type="module">
    const ended = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve));
    const code = "fetch('http://${host}/worker').finally(() => postMessage(1))";
    const peer = new RTCPeerConnection({ iceServers: [
      { urls: 'stun:127.0.0.1:${udpPort}' },
      { urls: ['turn:127.0.0.1:${udpPort}', 'turn:${host}?transport=tcp'], username: 'a', credential: 'b' },
    ] });
    peer.createDataChannel('');
    await peer.setLocalDescription();
    navigator.sendBeacon('http://${host}/beacon');
    open('http://${host}/popup');
    await Promise.allSettled([
      fetch('http://${host}/fetch'), fetch('https://${host}/tls'), fetch('/away'),
      ended(new WebSocket('ws://${host}/socket'), 'close'),
      ended(new Worker(URL.createObjectURL(new Blob([code]))), 'message'),
      new WebTransport('https://127.0.0.1:${udpPort}').ready,
      new Promise((resolve) => setTimeout(resolve, 1500)),
    ]);
    document.body.append('Tried');
  </script>`;

test('a page reaches no port but those served or approved, by any means', async () => {
  const other = await site({ '/': 'A private service' });
  const udp = createSocket('udp4').bind(0, '127.0.0.1');
  await once(udp, 'listening');
  onTestFinished(() => void udp.close());
  const packets = vi.fn();
  udp.on('message', packets);
  const { render, call, context, server, port } = await browserRig({
    '/': tryEverything(`127.0.0.1:${other.port}`, udp.address().port),
    '/away': redirect(other.url),
    '/file': redirect(pathToFileURL(__filename).href),
    '/own': `<script>new WebSocket('ws://' + location.host)</script>`,
  });

  const { content } = await render('/', { waitForText: 'Tried', waitMs: 15_000 });
  expect(content).toContain('observedText');
  expect(content).toContain(`port ${other.port} is not approved`);
  expect(await render('/away')).toMatchObject({ outcome: 'failed', summary: expect.stringContaining('not approved') });
  expect(await render('/file')).toMatchObject({
    outcome: 'failed',
    summary: expect.stringContaining('UNSAFE_REDIRECT'),
  });
  expect(other.seen.connections).toBe(0);
  expect(packets).not.toHaveBeenCalled();

  const upgraded = once(server, 'upgrade');
  await call({ action: 'render', url: `http://app.localhost:${port}/own` });
  (await upgraded)[1].destroy();
  expect(context.cautions).toEqual([]);

  expect((await call({ action: 'render', url: other.url })).content).toContain('A private service');
  expect(context.cautions).toEqual([expect.stringContaining(`port ${other.port}`)]);
  expect((await render('/away')).content).toContain('A private service');
});

// Only Linux answers on all of 127.0.0.0/8.
test.runIf(process.platform === 'linux')('an allowed port opens no other address', async () => {
  const pages: Pages = {};
  const { render, port } = await browserRig(pages);
  const elsewhere = await site({}, '127.0.0.2', port);
  pages['/'] = `<script>fetch('${elsewhere.url}').catch(() => document.write('Tried'))</script>`;
  expect((await render('/', { waitForText: 'Tried' })).content).toContain('reaches only localhost');
  expect(elsewhere.seen.connections).toBe(0);
});

test('chats share no cookie and no approval', async () => {
  const { render, call, prepare, url, port, servedPorts, context, sessions } = await browserRig({
    '/': `<script>document.write('Cookie: [' + document.cookie + ']'); document.cookie = 'a=1'</script>`,
  });
  await render();
  const second = toolContext();
  expect((await call({ action: 'render', url }, second)).content).toContain('Cookie: []');

  servedPorts.clear();
  await prepare({ action: 'render', url });
  expect(sessions.allows(context.chatId, port)).toBe(false);
  expect((await render()).content).toContain('Cookie: [a=1]');
  await render();
  expect(context.cautions).toHaveLength(2);
  expect(sessions.allows(second.chatId, port)).toBe(false);
});

test.each([
  ['localhost', 0],
  ['localhost.example.test', 2],
  ['127.0.0.1.test', 2],
  ['notlocalhost', 2],
  ['127.0.0.2', 2],
])('the proxy answers a request for %s with %i', async (host, code) => {
  const { port } = await site();
  const proxy = await startProxy(() => true);
  onTestFinished(proxy.close);
  const socket = connect(proxy.port, '127.0.0.1');
  socket.write(Uint8Array.of(5, 1, 0));
  await once(socket, 'data');
  socket.write(Uint8Array.of(5, 1, 0, 3, host.length, ...Buffer.from(host), port >> 8, port & 255));
  expect((await once(socket, 'data'))[0][1]).toBe(code);
  socket.destroy();
});

test.each([
  'file:///etc/hosts',
  'chrome://version',
  'view-source:http://localhost/',
  'javascript:1',
  'localhost:3000',
  'http://localhost@example.test/',
  'http://localhost.example.test/',
  'http://0.0.0.0:3000/',
  'http://me:secret@localhost/',
])('%s is not rendered', (url) => {
  expect(() => parseLoopbackUrl(url)).toThrow(/only http|user name/);
});
