import * as z from 'zod';
import type { Budget, Statement } from '../../../shared/contract/account';
import { dollars } from '../../../shared/amounts';
import { getJson } from '../../providers/http/get-json';
import { issuedKey, post } from '../../providers/oauth';
import type { Connection } from '../../providers/provider';
import { ifOffered, type Flow, type Gateway } from './gateway';

const amount = z.number().optional().catch(undefined);

// The key's label is left out: by default it is the key's own first and last characters.
const keyInfo = z.object({
  data: z.object({
    usage: z.number(),
    usage_daily: amount,
    usage_weekly: amount,
    usage_monthly: amount,
    limit: amount,
    limit_remaining: amount,
    limit_reset: z.enum(['daily', 'weekly', 'monthly']).optional().catch(undefined),
    is_free_tier: z.boolean().catch(false),
  }),
});
const credits = z.object({ data: z.object({ total_credits: z.number(), total_usage: z.number() }) });
const ownList = z.object({ data: z.array(z.object({ canonical_slug: z.string() })).min(1) });

/** Behind a proxy of the user's own it is known by its model list, which is public. */
export async function findOpenRouter(server: Connection, signal: AbortSignal): Promise<Gateway | undefined> {
  const { hostname, pathname } = new URL(server.endpoint);
  if (pathname !== '/api/v1') return undefined;
  const isOpenRouter =
    /(^|\.)openrouter\.ai$/.test(hostname) || (await ifOffered(getJson(server, '/models', ownList, signal)));
  if (!isOpenRouter) return undefined;
  return { name: 'OpenRouter', read: (key, limit) => read({ ...server, key }, limit), flow: flowAt(server) };
}

async function read(connection: Connection, signal: AbortSignal): Promise<Statement> {
  const { data: key } = await getJson(connection, '/key', keyInfo, signal);
  const account = (await ifOffered(getJson(connection, '/credits', credits, signal)))?.data;
  const { limit, limit_remaining: remaining, limit_reset: resets } = key;
  // `usage` is for all time, while a limit that resets counts only its own period.
  const spent = limit === undefined ? key.usage : remaining === undefined ? undefined : limit - remaining;
  const budgets: Budget[] = [{ name: 'This key', spent, limit, remaining, resets }];
  if (account) budgets.unshift({ name: 'Credit', remaining: account.total_credits - account.total_usage });
  const shown = (figure?: number) => (figure === undefined ? undefined : dollars(figure));
  return {
    budgets,
    facts: {
      'Today (UTC)': shown(key.usage_daily),
      'This week': shown(key.usage_weekly),
      'This month': shown(key.usage_monthly),
      Plan: key.is_free_tier ? 'Free' : undefined,
    },
    note: account ? undefined : 'OpenRouter does not show the account’s credit to this key.',
  };
}

function flowAt(server: Connection): Flow {
  return {
    accepts: () => true,
    async start({ callbackUrl, challenge }, signal) {
      const method = { code_challenge_method: 'S256' };
      const query = new URLSearchParams({ callback_url: callbackUrl, code_challenge: challenge, ...method });
      return {
        url: `${new URL(server.endpoint).origin}/auth?${query.toString()}`,
        echoesState: false,
        async redeem(code, verifier) {
          const fields = { code, code_verifier: verifier, ...method };
          const { key } = await post(
            server,
            { path: '/auth/keys', fields, schema: z.object({ key: issuedKey }) },
            signal,
          );
          return { key, isSignedIn: true };
        },
      };
    },
  };
}
