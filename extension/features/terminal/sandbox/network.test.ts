import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { eventually, until } from '../../../../shared/testing/waiting';
import { fetching, sandboxRig, sandboxTest, serve } from './testing/sandbox-rig';

const FILES = {
  'serve.js': `const [port, host] = process.argv.slice(2);
    const server = require('node:http').createServer((_, response) => response.end('inside'));
    server.listen(Number(port), host, () => console.log(server.address().port));`,
  'echo.js': `const server = require('node:net').createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket));
    server.listen(0, '127.0.0.1', () => console.log(server.address().port));`,
  'connect.js': `require('node:net').connect(process.argv[2])
    .on('connect', () => { console.log('connected'); process.exit(); })
    .on('error', (error) => console.log(error.code));`,
};

async function startServer(rig: Awaited<ReturnType<typeof sandboxRig>>, command: string, network = false) {
  const server = await rig.start(command, { network });
  const port = await until(() => Number(server.output()));
  return { ...server, port };
}

const answerOf = (port: number) =>
  fetch(`http://127.0.0.1:${port}`).then(
    (response) => response.text(),
    () => 'unreachable',
  );

sandboxTest('this machine’s loopback is out of reach until the network is approved', async () => {
  const rig = await sandboxRig();
  let requests = 0;
  const { port } = await serve((_, response) => response.end(`request ${++requests}`));
  expect(await rig.run(fetching(port))).toMatchObject({ code: 1, explained: expect.stringContaining('out of reach') });
  expect(await rig.run(fetching(port), { network: true })).toMatchObject({ code: 0, output: 'request 1\n' });
});

sandboxTest('without the network there is no interface but a loopback of its own, and no proxy', async () => {
  const rig = await sandboxRig();
  const command = `node -p "Object.keys(os.networkInterfaces()) + ' ' + process.env.https_proxy"`;
  expect((await rig.run(command, { env: { https_proxy: 'http://proxy.invalid' } })).output).toBe('lo undefined\n');
});

for (const network of [false, true]) {
  const manner = network ? 'with the network' : 'without the network';

  sandboxTest(`${manner}, a server is reached from outside and by other commands, until it ends`, async () => {
    const rig = await sandboxRig(FILES);
    const other = await serve((_, response) => response.end('outside'));
    const { port, confined, stop } = await startServer(rig, 'node serve.js 0 127.0.0.1', network);
    expect(await confined.ports()).toEqual([port]);
    expect(await answerOf(port)).toBe('inside');
    expect((await rig.run(fetching(port))).output).toBe('inside\n');
    expect((await rig.run(fetching(other.port))).code).toBe(1);
    await stop();
    await eventually(async () => expect(await answerOf(port)).toBe('unreachable'));
  });

  sandboxTest(`${manner}, Unix sockets outside are out of reach, and its own work`, async () => {
    const rig = await sandboxRig(FILES);
    const names = [`${rig.home}/agent.sock`, rig.pathOf('dev.sock')];
    // Node 20 pads this name, so that it has the length of the command's own address.
    await serve(() => {}, `\0outrigger-${crypto.randomUUID()}`);
    for (const name of names) {
      await serve(() => {}, name);
      expect(rig.outside(`node connect.js ${name}`)).toBe('connected\n');
      expect((await rig.run(`node connect.js ${name}`, { network })).output).toMatch(/^E[A-Z]+\n$/);
    }
    expect(
      await rig.run(`node -e "net.createServer().listen('/tmp/own', () => net.connect('/tmp/own', process.exit))"`, {
        network,
      }),
    ).toMatchObject({ code: 0, output: '' });
  });

  sandboxTest(
    `${manner}, a Unix socket that has no file is out of reach`,
    async () => {
      const rig = await sandboxRig();
      const opening = `import socket, sys; s = socket.socket(socket.AF_UNIX); name = "\\0outrigger-${crypto.randomUUID()}"`;
      const listener = spawn('/usr/bin/python3', [
        '-uc',
        `${opening}; s.bind(name); s.listen(); print(); sys.stdin.read()`,
      ]);
      onTestFinished(() => void listener.stdin.end());
      await once(listener.stdout, 'data');
      const command = `/usr/bin/python3 -c '${opening}; print(s.connect_ex(name) == 0)'`;
      expect(rig.outside(command)).toBe('True\n');
      expect((await rig.run(command, { network })).output).toBe('False\n');
    },
    ['/usr/bin/python3 --version'],
  );
}

sandboxTest('a server on every interface is offered on loopback', async () => {
  const { port, confined } = await startServer(await sandboxRig(FILES), 'node serve.js 0 0.0.0.0');
  expect(await confined.ports()).toEqual([port]);
  expect(await answerOf(port)).toBe('inside');
});

sandboxTest('megabytes pass both ways unchanged, also after one side has finished', async () => {
  const { port, confined } = await startServer(await sandboxRig(FILES), 'node echo.js');
  await confined.ports();
  const sent = Buffer.from(Uint32Array.from({ length: 2 ** 20 }, (_, index) => index).buffer);
  const socket = connect({ port, host: '127.0.0.1', allowHalfOpen: true });
  await once(socket, 'connect');
  expect((await buffer(socket.end(sent))).equals(sent)).toBe(true);
});

sandboxTest('listening on another program’s port neither takes it nor opens it to commands', async () => {
  const rig = await sandboxRig(FILES);
  const other = await serve((_, response) => response.end('outside'));
  const { confined } = await startServer(rig, `node serve.js ${other.port} 127.0.0.1`);
  expect([await confined.ports(), confined.takenPorts()]).toEqual([[], [other.port]]);
  expect(await answerOf(other.port)).toBe('outside');
  expect((await rig.run(fetching(other.port))).code).toBe(1);

  await other.close();
  await eventually(async () => expect(await answerOf(other.port)).toBe('inside'));
});
