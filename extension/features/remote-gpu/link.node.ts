import { Socket } from 'node:net';
import { Client, type AnyAuthMethod, type ClientChannel, type ClientErrorExtensions } from 'ssh2';
import type { HostProfile } from '../../../shared/contract/remote';
import { describeHostKey, hostKeyAlgorithms } from './host-key.node';
import { addressOf } from './profiles';

const SIGN_IN_SECONDS = 30;
export const KEEP_ALIVE_MS: number = 10_000;
const MISSED_KEEP_ALIVES = 3;
/** RFC 4254, section 5.1. */
const ADMINISTRATIVELY_PROHIBITED = 1;

type SshError = Error & ClientErrorExtensions & { code?: string | number };

/** One SSH connection that is signed in. */
export interface Link {
  /** A stream to Ollama's port on the host's loopback. */
  dial(): Promise<ClientChannel>;
  run(command: string): Promise<ClientChannel>;
  /** Gives the cause, however it ends. */
  ended: Promise<string>;
}

/** The server showed a key that is not the pinned one, and was sent nothing. */
export class UntrustedKey extends Error {
  constructor(readonly hostKey: string) {
    super('The host key is not trusted.');
  }
}

export class Refused extends Error {
  /** `methods` are the ways to sign in that the server would go on with. */
  constructor(
    readonly methods: string[],
    readonly wantsSecondStep: boolean,
  ) {
    super('The sign-in was refused.');
  }
}

export interface Attempt {
  profile: HostProfile;
  pin: string | undefined;
  /** The one credential to try, given the methods that the server offers. */
  choose(methods: string[]): AnyAuthMethod | undefined;
  /** Ends the attempt, and later the link. */
  signal: AbortSignal;
}

/** The user is asked nothing while this runs, so no time limit of either end can pass while they think. */
export function openLink({ profile, pin, choose, signal }: Attempt): Promise<Link> {
  signal.throwIfAborted();
  const { host, port, username } = profile;
  const client = new Client();
  // Our own, because ssh2 cannot destroy a socket that it has begun to close.
  const socket = new Socket();

  function close(): void {
    if (!socket.connecting) client.end();
    socket.destroy();
  }

  signal.addEventListener('abort', close);
  const ended = new Promise<string>((resolve) => {
    client.on('error', (error) => resolve(causeOf(error))).on('end', () => resolve('The host closed the connection.'));
    client.on('close', () => resolve('The connection was closed.'));
  });
  void ended.then(() => {
    signal.removeEventListener('abort', close);
    close();
  });

  return new Promise((resolve, reject) => {
    let hasTried = false;

    function isPinned(key: Buffer): boolean {
      const hostKey = describeHostKey(key);
      if (hostKey !== pin) reject(new UntrustedKey(hostKey));
      return hostKey === pin;
    }

    function nextMethod(methods: string[] | null, isPartial: boolean): AnyAuthMethod | false {
      // The first request only learns the methods.
      if (!methods) return { type: 'none', username };
      const method = hasTried ? undefined : choose(methods);
      hasTried = true;
      if (!method) reject(new Refused(methods, isPartial));
      return method ?? false;
    }

    void ended.then((cause) => reject(new Error(`Cannot connect to ${addressOf(profile)}. ${cause}`)));
    client.on('ready', () => resolve({ ended, dial: () => dial(client, profile), run: (line) => run(client, line) }));
    client.on('change password', () => {
      reject(new Error(`The password of ${username} has expired. Change it with ssh, then connect again.`));
      close();
    });
    socket.connect({ host, port, noDelay: true });
    client.connect({
      sock: socket,
      username,
      algorithms: { serverHostKey: hostKeyAlgorithms(pin) },
      hostVerifier: isPinned,
      authHandler: nextMethod,
      readyTimeout: SIGN_IN_SECONDS * 1000,
      keepaliveInterval: KEEP_ALIVE_MS,
      keepaliveCountMax: MISSED_KEEP_ALIVES,
    });
  });
}

function dial(client: Client, { id, ollamaPort }: HostProfile): Promise<ClientChannel> {
  return new Promise((resolve, reject) => {
    client.forwardOut('127.0.0.1', 0, '127.0.0.1', ollamaPort, (error, channel) => {
      if (!error) return resolve(channel);
      if (!('reason' in error) || !error.reason) return reject(error);
      const target = `127.0.0.1:${ollamaPort}`;
      const prohibited = `The SSH server of ${id} prohibits forwarding to ${target}. Check AllowTcpForwarding and PermitOpen there, and the options of your key.`;
      const silent = `No Ollama listens at ${target} on ${id}. Start it there with "ollama serve", or correct the Ollama port.`;
      reject(new Error(error.reason === ADMINISTRATIVELY_PROHIBITED ? prohibited : silent));
    });
  });
}

function run(client: Client, command: string): Promise<ClientChannel> {
  return new Promise((resolve, reject) => {
    client.exec(command, (error, channel) => (error ? reject(error) : resolve(channel)));
  });
}

function causeOf({ code, level, message }: SshError): string {
  if (code === 'ECONNREFUSED') return 'No SSH server listens on that port.';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'That name cannot be found.';
  if (code === 'ECONNRESET' || code === 'EPIPE') return 'The connection was cut.';
  if (code === 'EHOSTUNREACH' || code === 'ENETUNREACH') return 'The network has no route to it.';
  if (code === 'ETIMEDOUT' || level === 'client-timeout') return 'The host does not answer.';
  if (level === 'agent') return 'The SSH agent did not sign with its key.';
  if (/before handshake|identification string/i.test(message)) return 'What listens there did not answer as SSH.';
  // The rest may be the server's own words.
  return `${message.slice(0, 200).replace(/\.$/, '') || code}.`;
}
