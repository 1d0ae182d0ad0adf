import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { connect, type AddressInfo } from 'node:net';
import { Server, utils, type AuthContext, type AuthenticationType, type Connection, type ParsedKey } from 'ssh2';
import { startRelay, type Relay } from './relay';

export interface KeyPair {
  private: string;
  public: string;
  /** `SHA256:…` */
  fingerprint: string;
}

/** A test may change these while the server runs. */
export interface SshOptions {
  hostKeys: KeyPair[];
  methods: AuthenticationType[];
  password?: string;
  authorizedKey?: KeyPair;
  /** What keyboard-interactive asks, in turn. */
  questions: string[];
  /** The one port to which it connects. Any other has nothing listening. */
  ollamaPort?: number;
  prohibitsForwarding?: boolean;
  /** What any command prints. Without it the command is not found, and a status of `never` leaves it running. */
  output?: { text: string; status?: number | 'never' };
}

export interface SshServer extends Omit<Relay, 'leadTo'> {
  options: SshOptions;
  /** Every request to sign in: its method, and the text that it gave, if any. */
  signIns: string[];
  commands: string[];
  replaceHostKeys(...keys: KeyPair[]): Promise<void>;
}

export const SSH_USER = 'ada';

export function newKeyPair(type: 'ed25519' | 'ecdsa' | 'rsa' = 'ed25519', passphrase?: string): KeyPair {
  const options = {
    bits: type === 'rsa' ? 2048 : 256,
    ...(passphrase && { passphrase, cipher: 'aes256-ctr', rounds: 1 }),
  };
  const pair = utils.generateKeyPairSync(type as 'rsa', options);
  // ssh2 drops the leading zero byte that one Ed25519 key in 256 has.
  if (utils.parseKey(pair.private, passphrase) instanceof Error) return newKeyPair(type, passphrase);
  const digest = createHash('sha256').update(pair.public.split(' ')[1]!, 'base64').digest('base64');
  return { ...pair, fingerprint: `SHA256:${digest.slice(0, -1)}` };
}

/** An SSH server on loopback that runs no command, and forwards only to the test's own model server. */
export async function startSshServer(given: Partial<SshOptions> = {}): Promise<SshServer> {
  const defaults = { hostKeys: [newKeyPair()], methods: ['publickey', 'password'], questions: ['Password: '] };
  const options = { ...defaults, ...given } as SshOptions;
  const state = { options, signIns: [], commands: [] };
  const servers: Server[] = [];

  async function listen(): Promise<number> {
    const server = new Server({ hostKeys: options.hostKeys.map((key) => key.private) }, (client) =>
      serve(client, state),
    );
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  }

  const relay = await startRelay(await listen());
  return {
    ...relay,
    ...state,
    async replaceHostKeys(...keys) {
      options.hostKeys = keys;
      relay.leadTo(await listen());
    },
    async close() {
      await relay.close();
      for (const server of servers) server.close();
    },
  };
}

type State = Pick<SshServer, 'options' | 'signIns' | 'commands'>;

function serve(client: Connection, state: State): void {
  const { options, commands } = state;
  client.on('error', () => {});
  client.on('authentication', async (request) => {
    if ((await isAccepted(request, state)) && request.username === SSH_USER) request.accept();
    else request.reject(options.methods);
  });
  client.on('session', (acceptSession) => {
    acceptSession().on('exec', (accept, _reject, { command }) => {
      commands.push(command);
      const { text, status = 0 } = options.output ?? { text: '', status: 127 };
      const channel = accept();
      if (status === 'never') return;
      channel.exit(status);
      channel.end(text);
    });
  });
  if (options.prohibitsForwarding) return;
  client.on('tcpip', (accept, reject, { destIP, destPort }) => {
    if (destIP !== '127.0.0.1' || destPort !== options.ollamaPort) return reject();
    const socket = connect({ host: destIP, port: destPort, noDelay: true }).once('error', reject);
    socket.on('connect', () => {
      const channel = accept();
      const hangUp = () => socket.destroy();
      client.on('close', hangUp);
      socket.off('error', reject).on('error', hangUp);
      socket.on('close', () => [channel.end(), client.off('close', hangUp)]);
      channel.on('close', hangUp).pipe(socket).pipe(channel);
    });
  });
}

async function isAccepted(request: AuthContext, { options, signIns }: State): Promise<boolean> {
  signIns.push(request.method === 'password' ? `password ${request.password}` : request.method);
  if (!options.methods.includes(request.method)) return false;
  if (request.method === 'password') return request.password === options.password;
  if (request.method === 'keyboard-interactive') {
    const answers = [];
    for (const prompt of options.questions) {
      answers.push(...(await new Promise<string[]>((resolve) => request.prompt({ prompt, echo: false }, resolve))));
      signIns.push(`${prompt}${answers.at(-1)}`);
    }
    return answers.every((answer) => answer === options.password);
  }
  if (request.method !== 'publickey' || !options.authorizedKey) return false;
  const key = utils.parseKey(options.authorizedKey.public) as ParsedKey;
  if (!key.getPublicSSH().equals(request.key.data)) return false;
  return !request.signature || key.verify(request.blob!, request.signature, request.hashAlgo) === true;
}
