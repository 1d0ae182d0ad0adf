import * as z from 'zod';
import type { Params } from '../../../shared/contract';
import type { Account } from '../../../shared/contract/account';
import { isEmbedded } from '../../../shared/models';
import { describeFailure, Failure } from '../../core/failure';
import { isLoopback } from '../../providers/endpoint';
import { serverOf } from '../../providers/http/failures';
import { getJson } from '../../providers/http/get-json';
import { revoke } from '../../providers/oauth';
import type { Connection } from '../../providers/provider';
import { ifReadable, type Gateway } from './gateway';
import { findLiteLlm } from './litellm';
import { findOpenRouter } from './openrouter';
import type { AccountParts } from './ports';
import { signInWith } from './sign-in';
import { findStandardGateway } from './standard-flow';

const READ_SECONDS = 15;
const SIGN_IN_MINUTES = 5;

/** Balances, limits and sign-in at the servers that offer them. */
export class Accounts {
  /** One at a time: a new one ends the last. */
  private signingIn?: { stop: AbortController; ended: Promise<unknown> };

  constructor(private readonly parts: AccountParts) {}

  async read(chatId: string): Promise<Account> {
    const { keys } = this.parts;
    const server = await this.parts.serverOfChat(chatId);
    if (server.provider === 'vscode-lm') return { server: 'VS Code', access: 'editor', canSignIn: false };
    if (isEmbedded(server.provider)) return { server: 'None', access: 'embedded', canSignIn: false };
    const stored = await keys.read(server);
    const access = stored?.isSignedIn ? 'signed-in' : stored?.key ? 'key' : 'no-key';
    const account: Account = { server: serverOf(server), access, canSignIn: false };
    const signal = AbortSignal.timeout(READ_SECONDS * 1000);
    try {
      const { name, read, flow } = await findGateway(server, signal);
      Object.assign(account, { gateway: name, canSignIn: flow !== undefined });
      const key = await keys.current(server);
      if (key || key === '' || isLoopback(server.endpoint)) account.statement = await read?.(key || undefined, signal);
    } catch (error) {
      const isRefused = error instanceof Failure && error.options.remedy === 'connect';
      const late = signal.aborted && `${account.server} did not answer in ${READ_SECONDS} seconds.`;
      if (isRefused && access === 'signed-in') account.access = 'ended';
      // Asking without a key was only a try.
      if (!isRefused || access !== 'no-key') account.problem = late || describeFailure(error);
    }
    return account;
  }

  signIn(target: Params<'account/sign-in'>): Promise<boolean> {
    const last = this.signingIn;
    last?.stop.abort();
    const stop = new AbortController();
    // The last one must first give up its callback.
    const result = Promise.resolve(last?.ended).then(() => this.runSignIn(target, stop));
    this.signingIn = { stop, ended: result.catch(() => {}) };
    return result;
  }

  cancelSignIn(): void {
    this.signingIn?.stop.abort();
  }

  async signOut(chatId: string): Promise<string | undefined> {
    this.cancelSignIn();
    const server = await this.parts.serverOfChat(chatId);
    const stored = await this.parts.keys.read(server);
    await this.parts.keys.remove(server);
    if (!stored) return undefined;
    const isRevoked = await revoke(server, stored, AbortSignal.timeout(READ_SECONDS * 1000)).catch(() => false);
    return isRevoked ? undefined : `The key is deleted here. To end it for good, revoke it at ${serverOf(server)} too.`;
  }

  private async runSignIn(target: Params<'account/sign-in'>, stop: AbortController): Promise<boolean> {
    const { parts } = this;
    const tooLate = new Error(`The sign-in was not finished in ${SIGN_IN_MINUTES} minutes.`);
    const timer = setTimeout(() => stop.abort(tooLate), SIGN_IN_MINUTES * 60_000);
    try {
      const server = 'chatId' in target ? await parts.serverOfChat(target.chatId) : parts.serverOfForm(target);
      const { flow } = await findGateway(server, stop.signal);
      if (!flow) throw new Error('This server offers no sign-in through the browser. Set a key instead.');
      const credential = await signInWith(flow, await parts.loadBrowser(), stop.signal);
      if (credential) await parts.keys.store(server, credential);
      return credential !== undefined;
    } catch (error) {
      if (stop.signal.reason === tooLate) throw tooLate;
      if (stop.signal.aborted) return false;
      throw new Error(describeFailure(error), { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }
}

/** No key is sent until it is known what the server is. */
async function findGateway(server: Connection, signal: AbortSignal): Promise<Gateway> {
  if (server.provider === 'ollama' || server.provider === 'vscode-lm') return {};
  for (const find of [findOpenRouter, findLiteLlm, findStandardGateway]) {
    const gateway = await ifReadable(find(server, signal), () => getJson(server, '/models', z.unknown(), signal));
    if (gateway) return gateway;
  }
  return {};
}
