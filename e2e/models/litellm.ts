import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { cacheDir } from '../../scripts/lib/paths.mjs';
import { findProgram, run } from '../../scripts/lib/programs.mjs';
import { startModelServer, type ModelServer } from '../servers/model-server';
import { freePort } from './free-port';

const VERSION = '1.108.22';

export const KEY = 'sk-test-4be1a07c93d2f685';
/** LiteLLM treats this one as over its budget. */
export const SPENT_KEY = 'sk-spent-4be1a07c93d2f685';

/** Without these it fetches each of them when it starts. */
const LOCAL_COPIES = [
  'MODEL_COST_MAP',
  'ANTHROPIC_BETA_HEADERS',
  'AUTOROUTER_PRESETS',
  'BLOG_POSTS',
  'POLICY_TEMPLATES',
];

/** Stands in for the database that keeps keys. The error, and the response that it becomes, are LiteLLM's own. */
const KEY_CHECK = `import litellm
from litellm.proxy._types import UserAPIKeyAuth

async def check(request, api_key):
    if api_key == "${SPENT_KEY}":
        raise litellm.BudgetExceededError(current_cost=10.5, max_budget=10.0)
    if api_key != "${KEY}":
        raise Exception("Invalid proxy server token passed.")
    return UserAPIKeyAuth(api_key=api_key)
`;

export interface LiteLlm {
  origin: string;
  upstream: ModelServer;
  stop(): Promise<void>;
}

/** Installs it from PyPI into the per-user cache, unless it is there. */
function ensureLiteLlm(): string {
  const folder = join(cacheDir, `litellm-${VERSION}`);
  const done = join(folder, 'installed');
  if (!existsSync(done)) {
    const python = findProgram('python3');
    if (!python) throw new Error('LiteLLM needs Python 3.10 or newer, and python3 is not on PATH.');
    console.log(`Installing LiteLLM ${VERSION} from PyPI into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    run(python, ['-m', 'venv', folder]);
    run(join(folder, 'bin/pip'), ['install', '--quiet', '--no-compile', `litellm[proxy]==${VERSION}`]);
    writeFileSync(done, '');
  }
  return join(folder, 'bin/litellm');
}

function configFor({ origin }: ModelServer): object {
  const prices = { input_cost_per_token: 2e-6, output_cost_per_token: 1e-5, cache_read_input_token_cost: 5e-7 };
  const model = (name: string, params: object) => ({
    model_name: name,
    litellm_params: { model: `openai/upstream-${name}`, api_base: `${origin}/v1`, api_key: 'unused', ...params },
    model_info: { max_input_tokens: 64_000 },
  });
  return {
    model_list: [
      model('priced', prices),
      model('unpriced', {}),
      model('free', { input_cost_per_token: 0, output_cost_per_token: 0 }),
      model('capped', { ...prices, max_budget: 0.001, budget_duration: '1d' }),
      model('messages', { ...prices, model: 'anthropic/upstream-messages', api_base: origin }),
    ],
    general_settings: { master_key: `${KEY}-master`, custom_auth: 'keys.check' },
    litellm_settings: { telemetry: false },
  };
}

/** A real LiteLLM proxy on a free loopback port, before the loopback model server. */
export async function startLiteLlm(): Promise<LiteLlm> {
  const program = ensureLiteLlm();
  const upstream = await startModelServer();
  const home = await mkdtemp(join(tmpdir(), 'outrigger-litellm-'));
  await writeFile(join(home, 'keys.py'), KEY_CHECK);
  // JSON is YAML, except that a number with an exponent needs a point there.
  await writeFile(join(home, 'config.yaml'), JSON.stringify(configFor(upstream)).replace(/(\d)e-/g, '$1.0e-'));
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const local = Object.fromEntries(LOCAL_COPIES.map((name) => [`LITELLM_LOCAL_${name}`, 'True']));
  const args = ['--config', join(home, 'config.yaml'), '--host', '127.0.0.1', '--port', String(port)];
  const proxy = spawn(program, args, { cwd: home, env: { PATH: process.env.PATH, HOME: home, ...local } });
  const exited = once(proxy, 'exit');
  let output = '';
  for (const stream of [proxy.stdout, proxy.stderr])
    stream.on('data', (text) => (output = (output + String(text)).slice(-4000)));

  async function stop(): Promise<void> {
    proxy.kill();
    await exited;
    await Promise.all([upstream.close(), rm(home, { recursive: true, force: true })]);
  }

  try {
    await expect(() => fetch(`${origin}/health/liveliness`)).toPass({ timeout: 180_000 });
  } catch (error) {
    await stop();
    throw new Error(`LiteLLM did not start.\n${output}`, { cause: error });
  }
  return { origin, upstream, stop };
}
