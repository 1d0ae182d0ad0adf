import * as z from 'zod';
import { messageOf } from '../../shared/errors';
import { Failure } from '../core/failure';
import { parseJson } from '../core/json';
import { redact } from '../core/redact';
import type { Credential, Grant } from './credential';
import { readStart } from './http/body';
import { serverOf } from './http/failures';
import { guardedFetch } from './http/guarded-fetch';
import type { Connection } from './provider';

/** A token is renewed this long before it ends, so that it outlasts a turn. */
const RENEWAL_MARGIN_MS = 3_600_000;

/** Fit for a header. */
export const issuedKey: z.ZodString = z.string().regex(/^[!-~]+$/);

const tokens = z.object({
  access_token: issuedKey,
  token_type: z.string().regex(/^bearer$/i),
  // Servers write these as text or null too, and by now the code or the refresh token is spent.
  expires_in: z.coerce.number().positive().optional().catch(undefined),
  refresh_token: z.string().min(1).optional().catch(undefined),
});

/** The server's origin, without its key: what lies outside the endpoint never gets that. */
export function originOf({ provider, endpoint, headers }: Connection): Connection {
  return { provider, endpoint: new URL(endpoint).origin, headers };
}

/** One step of signing in. Its failure quotes neither what was sent nor a successful answer: both hold secrets. */
export async function post<Schema extends z.ZodType>(
  server: Connection,
  { path, fields, schema }: { path: string; fields: URLSearchParams | object; schema: Schema },
  signal: AbortSignal,
): Promise<z.infer<Schema>> {
  const isForm = fields instanceof URLSearchParams;
  const body = isForm ? fields.toString() : JSON.stringify(fields);
  const protocolHeaders = isForm ? { 'content-type': 'application/x-www-form-urlencoded' } : undefined;
  try {
    const response = await guardedFetch({ ...server, key: undefined }, { path, body, protocolHeaders, signal });
    const answer = schema.safeParse(parseJson(await readStart(response)));
    if (!answer.success) throw new Error('Its answer could not be read.');
    return answer.data;
  } catch (error) {
    const sent: [string, unknown][] = isForm ? [...fields] : Object.entries(fields);
    const secrets = sent.filter(([name]) => /^code$|verifier|token$/.test(name)).map(([, value]) => String(value));
    const { detail = messageOf(error), transient } = error instanceof Failure ? error.options : {};
    const cause = signal.aborted ? 'It did not answer in time.' : redact(detail, secrets);
    throw new Failure(`Signing in at ${serverOf(server)} failed.`, { detail: cause, transient, remedy: 'connect' });
  }
}

/** Trades a code or a refresh token for a token. */
export async function requestToken(
  server: Connection,
  grant: Grant,
  proof: Record<string, string>,
  signal: AbortSignal,
): Promise<Credential> {
  const fields = new URLSearchParams({ ...proof, client_id: grant.clientId, resource: grant.resource });
  const answer = await post(originOf(server), { path: grant.tokenPath, fields, schema: tokens }, signal);
  const lifetime = answer.expires_in && answer.expires_in * 1000;
  const expiresAt = lifetime && Date.now() + lifetime;
  const renewAt = lifetime && expiresAt && expiresAt - Math.min(lifetime / 2, RENEWAL_MARGIN_MS);
  const refreshToken = answer.refresh_token ?? grant.refreshToken;
  return { key: answer.access_token, isSignedIn: true, grant: { ...grant, refreshToken, renewAt, expiresAt } };
}

/** False where the server offers no way to do it. */
export async function revoke(server: Connection, { key, grant }: Credential, signal: AbortSignal): Promise<boolean> {
  if (!grant?.revocationPath) return false;
  const fields = new URLSearchParams({ token: grant.refreshToken ?? key, client_id: grant.clientId });
  await post(originOf(server), { path: grant.revocationPath, fields, schema: z.unknown() }, signal);
  return true;
}
