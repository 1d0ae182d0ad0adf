import { auth } from '@modelcontextprotocol/sdk/client/auth.js';
import { messageOf } from '../../../../shared/errors';
import { unlessAborted } from '../../../core/abort';
import { sha256 } from '../../../core/hash';
import { fetchCode, openCallback } from './browser-leg';
import { signerFor } from './client-key';
import type { Challenge, Credential, SignInParts } from './credential';
import { checkSignInAddress } from './sign-in-address';
import { providerFor, type Attempt } from './oauth-provider';
import { NeedsCredential, type HttpAddress } from './port';
import { whyUnreachable } from './server-fetch';
import type { Stored, Vault } from './vault';

const CALLBACK_PATH = '/mcp-signed-in';
const REQUEST_MS = 30_000;
const NO_CLIENT = 'If the server takes a token or a registered client, give it a secret header or an OAuth client ID.';

/** The SDK goes on to quote a whole error page. */
function causeOf(error: unknown): string {
  return error instanceof TypeError ? whyUnreachable(error) : `${messageOf(error).split(': Invalid OAuth error')[0]}.`;
}

/** OAuth runs beside the transport, which would send the server's own headers to the authorization server too. */
export class OAuth implements Credential {
  readonly kind = 'sign-in';
  readonly header = 'Authorization';
  private readonly isMachine: boolean;
  private readonly configured: string;

  constructor(
    private readonly settings: NonNullable<HttpAddress['oauth']>,
    private readonly endpoint: URL,
    private readonly vault: Vault,
    private readonly parts: SignInParts,
  ) {
    this.isMachine = settings.grant === 'client_credentials';
    this.configured = `${settings.grant ?? 'authorization_code'} ${settings.clientId ?? ''}`.trim();
    if (this.isMachine && !settings.clientId) throw new Error('The client_credentials grant needs a clientId.');
  }

  async value(): Promise<string | undefined> {
    const { tokens } = await this.read();
    return tokens && `Bearer ${tokens.access_token}`;
  }

  async renew(challenge: Challenge): Promise<void> {
    const record = await this.read();
    // A refresh cannot widen a scope.
    if (!record.client || !(this.isMachine || (record.tokens?.refresh_token && !challenge.needsMoreScope))) return;
    const before = record.tokens;
    // The SDK tells the grants apart by this address. A refresh does not use it.
    const redirectUrl = this.isMachine ? undefined : `http://127.0.0.1${CALLBACK_PATH}`;
    const authorize = await this.authorizer({ record, redirectUrl, mayRegister: false }, challenge);
    // Whatever went wrong, the next step is a sign-in, which names the cause if it fails too.
    await authorize().catch(() => {});
    if (record.tokens === before && record.client) return;
    // Another window may have won the race for a refresh token that works only once.
    if (record.tokens || (await this.read()).tokens?.access_token === before?.access_token) await this.save(record);
  }

  async obtain(challenge: Challenge, signal: AbortSignal): Promise<void> {
    const { clientId } = this.settings;
    const record: Stored = { ...(await this.read()), tokens: undefined };
    if (clientId)
      record.client ??= { client_id: clientId, client_secret: await this.askClientSecret(clientId, signal) };
    try {
      if (this.isMachine) {
        const authorize = await this.authorizer({ record, mayRegister: false }, challenge, signal);
        await authorize();
      } else await this.signIn(record, challenge, signal);
    } catch (error) {
      if (!record.client) await this.save(record);
      throw error;
    }
    await this.save(record);
  }

  private async signIn(record: Stored, challenge: Challenge, signal: AbortSignal): Promise<void> {
    const mayRegister = !this.settings.clientId;
    const browser = await this.parts.loadBrowser();
    // With a path for each server, one cannot pass off another's answer as its own.
    const suffix = mayRegister ? `/${(await sha256(this.endpoint.href)).slice(0, 12)}` : '';
    const callback = await openCallback(browser, CALLBACK_PATH + suffix);
    try {
      // A registration holds one way back, and may have lapsed, which only the page in the browser would show.
      if (mayRegister) record.client = undefined;
      let page: URL | undefined;
      const attempt = { record, redirectUrl: callback.url, state: crypto.randomUUID(), mayRegister };
      const authorize = await this.authorizer({ ...attempt, onRedirect: (url) => (page = url) }, challenge, signal);
      await authorize().catch((error: unknown) => {
        throw new Error(`The sign-in could not begin. ${causeOf(error)} ${record.client ? '' : NO_CLIENT}`.trim());
      });
      if (!page) throw new Error('The server has no sign-in page.');
      checkSignInAddress(page, this.endpoint);
      record.scope = page.searchParams.get('scope') ?? undefined;
      const code = await fetchCode(page, browser, callback, signal);
      for (const secret of [code, record.client?.client_secret]) if (secret) this.vault.seen.add(secret);
      await authorize(code);
    } finally {
      callback.close();
    }
  }

  private async authorizer(attempt: Attempt, challenge: Challenge, signal?: AbortSignal) {
    const { client, scope: held } = attempt.record;
    const wanted = challenge.needsMoreScope
      ? [this.settings.scope, held, challenge.scope]
      : [this.settings.scope ?? challenge.scope];
    const scope = [...new Set(wanted.flatMap((each) => each?.split(' ') ?? []))].join(' ') || undefined;
    const provider = providerFor({ ...attempt, scope });
    provider.addClientAuthentication = client && (await signerFor(client.client_id, client.client_secret));
    const fetchFn = async (url: string | URL, init?: RequestInit) => {
      checkSignInAddress(url, this.endpoint);
      const limits = [AbortSignal.timeout(REQUEST_MS), ...(signal ? [signal] : [])];
      return fetch(url, { ...init, signal: AbortSignal.any(limits) });
    };
    // A key in the query is for the server alone.
    const serverUrl = this.endpoint.origin + this.endpoint.pathname;
    const { resourceMetadataUrl } = challenge;
    return (authorizationCode?: string) =>
      auth(provider, { serverUrl, resourceMetadataUrl, scope, authorizationCode, fetchFn });
  }

  private async askClientSecret(clientId: string, signal: AbortSignal): Promise<string | undefined> {
    // Such an ID is the address of a public description of the client.
    if (clientId.startsWith('https://') && !this.isMachine) return undefined;
    const hint = this.isMachine ? 'Or paste its private key.' : 'Leave it empty if the client has none.';
    const asked = this.parts.askSecret(`Client secret for ${this.endpoint.host}`, `The secret of ${clientId}. ${hint}`);
    const secret = (await unlessAborted(asked, signal))?.trim();
    if (secret === undefined || (this.isMachine && !secret)) {
      throw new NeedsCredential('No client secret was given.', 'sign-in');
    }
    if (secret) this.vault.seen.add(secret);
    return secret || undefined;
  }

  private async read(): Promise<Stored> {
    const record = await this.vault.read();
    return record.configured === this.configured ? record : {};
  }

  private save({ client, tokens, scope }: Stored): Promise<void> {
    return this.vault.update({ configured: this.configured, client, tokens, scope });
  }
}
