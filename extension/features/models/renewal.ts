import { Failure } from '../../core/failure';
import type { Credential, Credentials } from '../../providers/credential';
import { requestToken } from '../../providers/oauth';
import { serverName, type Server } from './server';

const TIMEOUT_MS = 15_000;

/** A refresh token works once, so those who need the same one renewed share one request. */
const renewals = new Map<string, Promise<string | undefined>>();

/** The key to use in place of one whose time is nearly up. Undefined if the user signed out meanwhile. */
export function renewedKey(keys: Credentials, server: Server, old: Credential): Promise<string | undefined> {
  const renewal = renewals.get(old.key) ?? renew(keys, server, old).finally(() => renewals.delete(old.key));
  renewals.set(old.key, renewal);
  return renewal;
}

async function renew(keys: Credentials, server: Server, { key, grant }: Credential): Promise<string | undefined> {
  let renewed: Credential | undefined;
  let failure: unknown;
  if (grant?.refreshToken) {
    const proof = { grant_type: 'refresh_token', refresh_token: grant.refreshToken };
    renewed = await requestToken(server, grant, proof, AbortSignal.timeout(TIMEOUT_MS)).catch(
      (error: unknown) => void (failure = error),
    );
  }
  // Another window may have renewed it, or the user may have replaced it.
  const stored = (await keys.read(server))?.key;
  if (stored !== key) return stored;
  if (renewed) {
    await keys.store(server, renewed);
    return renewed.key;
  }
  if (Date.now() < (grant?.expiresAt ?? 0)) return key;
  if (failure instanceof Failure && failure.options.transient) {
    throw new Failure(`Your sign-in at ${serverName(server)} could not be renewed.`, {
      detail: failure.options.detail,
    });
  }
  const detail = 'Sign in again with /account, or set a key.';
  throw new Failure(`Your sign-in at ${serverName(server)} has ended.`, { detail, remedy: 'connect' });
}
