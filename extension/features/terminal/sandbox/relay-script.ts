/**
 * Runs inside the sandbox, and carries connections between its loopback and the host's `Bridge`, whose socket is its
 * argument. It prints a line once it stands in for the other servers. The bridge trusts nothing that it says.
 */
export const RELAY_SCRIPT: string = String.raw`
const net = require('node:net');
const standIns = new Map();

function callBridge(greeting) {
  const socket = net.connect({ path: process.argv[2], allowHalfOpen: true });
  socket.write(greeting + '\n');
  return socket;
}

function splice(a, b) {
  a.on('error', () => b.destroy()).pipe(b);
  b.on('error', () => a.destroy()).pipe(a);
}

function standIn(port, host) {
  const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (socket) => splice(socket, callBridge('reach ' + port)));
  return server.on('error', () => {}).listen(port, host);
}

function accept(id, port, [host, ...others]) {
  const socket = net.connect({ port, host, allowHalfOpen: true, noDelay: true });
  const retry = () => (others.length > 0 ? accept(id, port, others) : callBridge('refuse ' + id).on('error', () => {}).end());
  socket.once('error', retry).once('connect', () => splice(socket.off('error', retry), callBridge('accept ' + id)));
}

const control = callBridge('control').on('error', () => process.exit()).on('end', () => process.exit());
require('node:readline').createInterface({ input: control }).on('line', (line) => {
  const [order, port, id] = line.split(' ');
  if (order === 'open') standIns.set(port, ['127.0.0.1', '::1'].map((host) => standIn(Number(port), host)));
  if (order === 'close') standIns.get(port)?.forEach((server) => server.close());
  if (order === 'connect') accept(id, Number(port), ['127.0.0.1', '::1']);
  if (order === 'ready') setImmediate(() => console.log());
});
`;
