import { createHash, randomUUID } from 'node:crypto';
import { startGateway, type Answer, type FakeGateway, type Routes, type Visit } from './gateway';
import { metadataAt, oauthRoutes } from './oauth';

const refusal = (status: number, type: string, message: string): Answer => ({
  status,
  json: { error: { message, type, param: null, code: String(status) } },
});
const wrongKey = (key = '') =>
  refusal(401, 'auth_error', `Authentication Error, Invalid proxy server token passed. Received API Key = ${key}`);

/**
 * Follows LiteLLM 1.108: what e2e/models checks was seen on the real one, and the routes that need its database follow
 * its source. `info` is what it says of any valid key, and a test may change it.
 */
export async function startLiteLlm(): Promise<FakeGateway & { info: Record<string, unknown> }> {
  const keys = new Set<string>();
  const info = {
    key_alias: 'laptop',
    spend: 2.5,
    max_budget: 10,
    budget_reset_at: '2027-01-01T00:00:00Z',
    rpm_limit: 60,
    tpm_limit: null,
    team_id: 'blue & green',
  };
  const team = { team_alias: 'Blue', spend: 480, max_budget: 500, budget_reset_at: null, rpm_limit: 1000 };
  const guarded = (answer: (visit: Visit) => Answer) => (visit: Visit) =>
    keys.has(visit.key ?? '') ? answer(visit) : wrongKey(visit.key);
  const model_info = { input_cost_per_token: 2e-6, output_cost_per_token: 1e-5, cache_read_input_token_cost: null };
  const routes: Routes = {
    ...oauthRoutes(keys, ''),
    'GET /health/liveliness': () => ({ json: "I'm alive!" }),
    'GET /.well-known/litellm-cli-auth': ({ url }) => ({
      json: { contract_version: 1, ...metadataAt(url), resource: url.origin },
    }),
    'GET /key/info': guarded(({ key = '' }) => ({
      json: {
        key: createHash('sha256').update(key).digest('hex'),
        info: { key_name: `sk-...${key.slice(-4)}`, ...info },
      },
    })),
    'GET /team/info': guarded(({ url }) =>
      url.searchParams.get('team_id') === info.team_id
        ? { json: { team_info: team } }
        : refusal(404, 'auth_error', 'Team not found'),
    ),
    'GET /v1/model/info': guarded(() => ({ json: { data: [{ model_name: 'test-model', model_info }] } })),
  };
  const gateway = await startGateway({
    keys,
    routes,
    options: { listed: { created: 1_677_610_602, max_input_tokens: 64_000 } },
    admit({ url, key = '' }, response) {
      if (!keys.has(key)) return wrongKey(key);
      if (url.pathname.endsWith('/models')) return undefined;
      // A page can read none of these.
      response.setHeader('access-control-expose-headers', 'x-litellm-cache-key');
      response.setHeader('x-litellm-call-id', randomUUID());
      response.setHeader('x-litellm-response-cost-original', '0.0');
      const message = `Budget has been exceeded! Key=laptop Current cost: ${info.spend}, Max budget: ${info.max_budget}`;
      return info.spend < info.max_budget ? undefined : refusal(422, 'budget_exceeded', message);
    },
  });
  return { ...gateway, info };
}
