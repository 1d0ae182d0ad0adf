import { isChallenge, proves, secret, sendBack, startGateway, type FakeGateway, type Routes } from './gateway';

const refusal = (code: number, message: string) => ({ status: code, json: { error: { code, message } } });
const noKey = refusal(401, 'No auth credentials found');

/** Follows OpenRouter's documentation. `key` is what it says of any valid key, and a test may change it. */
export async function startOpenRouter(): Promise<FakeGateway & { key: Record<string, unknown> }> {
  const keys = new Set<string>();
  const challenges = new Map<string, string>();
  const key = {
    limit: 100,
    limit_remaining: 74.5,
    limit_reset: 'monthly',
    usage: 225.5,
    usage_daily: 1.25,
    usage_weekly: 8,
    usage_monthly: 25.5,
    is_free_tier: false,
  };
  const routes: Routes = {
    'GET /api/v1/key': ({ key: sent = '' }) =>
      keys.has(sent) ? { json: { data: { label: `${sent.slice(0, 12)}...${sent.slice(-3)}`, ...key } } } : noKey,
    'GET /api/v1/credits': ({ key: sent = '' }) =>
      keys.has(sent) ? refusal(403, 'Only management keys can perform this operation') : noKey,
    'GET /auth'({ url: { searchParams: query } }) {
      const [callback, challenge] = [query.get('callback_url') ?? '', query.get('code_challenge')];
      const isWhole = URL.canParse(callback) && query.get('code_challenge_method') === 'S256' && query.size === 3;
      if (!isWhole || !isChallenge(challenge)) return refusal(400, 'Invalid authorization request');
      const code = secret('code-');
      challenges.set(code, challenge);
      return sendBack(callback, { code });
    },
    'POST /api/v1/auth/keys'({ body, contentType }) {
      if (contentType !== 'application/json') return refusal(400, 'Expected JSON');
      const { code, code_verifier, code_challenge_method } = JSON.parse(body) as Record<string, string>;
      const challenge = challenges.get(code ?? '');
      challenges.delete(code ?? '');
      if (code_challenge_method !== 'S256') return refusal(400, 'Invalid code_challenge_method');
      if (!proves(code_verifier, challenge)) return refusal(403, 'Invalid code or code_verifier');
      const issued = secret('sk-or-v1-');
      keys.add(issued);
      return { json: { key: issued, user_id: 'user_1' } };
    },
  };
  const pricing = { prompt: '0.000002', completion: '0.00001' };
  const gateway = await startGateway({
    keys,
    routes,
    options: { prefix: '/api/v1', listed: { canonical_slug: 'test/model', context_length: 128_000, pricing } },
    admit({ url, key: sent = '' }) {
      if (url.pathname.endsWith('/models')) return undefined;
      if (!keys.has(sent)) return noKey;
      return key.limit_remaining > 0 ? undefined : refusal(403, 'Key limit exceeded (monthly limit).');
    },
  });
  return { ...gateway, key };
}
