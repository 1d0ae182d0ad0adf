import { Server } from 'node:net';

// The suite's servers name no host, and would listen on every interface. They read their port at once, which `listen`
// does not allow when it is given a host, so the host is put in one step later.
const bind = Server.prototype._listen2;
Server.prototype._listen2 = function (_host, port, _family, ...rest) {
  return bind.call(this, '127.0.0.1', port, 4, ...rest);
};

const probe = new Server().listen(0);
if (probe.address()?.address !== '127.0.0.1') throw new Error('This Node.js cannot keep the suite on loopback.');
probe.close();
