import * as z from 'zod';
import type { Budget, Statement } from '../../../shared/contract/account';
import { isLoopback } from '../../providers/endpoint';
import { readStart } from '../../providers/http/body';
import { detailOf } from '../../providers/http/detail';
import { ServerFailure } from '../../providers/http/failures';
import { getJson } from '../../providers/http/get-json';
import { guardedFetch } from '../../providers/http/guarded-fetch';
import type { Connection } from '../../providers/provider';
import { ifOffered, ifReadable, type Gateway } from './gateway';
import { serverMetadata, standardFlow } from './standard-flow';

const amount = z.number().optional().catch(undefined);
const text = z.string().optional().catch(undefined);
const date = z.iso.datetime({ offset: true, local: true }).optional().catch(undefined);

const spending = z.object({
  spend: z.number(),
  max_budget: amount,
  budget_reset_at: date,
  rpm_limit: amount,
  tpm_limit: amount,
});
const keyInfo = z.object({ info: spending.extend({ key_alias: text, team_id: text }) });
const userInfo = spending.extend({ user_email: text, user_alias: text });
const teamInfo = z.object({ team_info: spending.extend({ team_alias: text }) });
const signInContract = serverMetadata.extend({ contract_version: z.literal(1), resource: z.string() });

/** Its account routes lie beside /v1, not below it. They get the key only once the server has shown itself without one. */
export async function findLiteLlm(server: Connection, signal: AbortSignal): Promise<Gateway | undefined> {
  const root = { ...server, endpoint: server.endpoint.replace(/\/v1(?=\?|$)/, '') };
  const greeting = await ifOffered(greet(root, signal));
  if (greeting !== `"I'm alive!"`) return undefined;
  // Its metadata at the standard address is for MCP clients, whose tokens cannot call a model.
  const contract = await ifOffered(getJson(root, '/.well-known/litellm-cli-auth', signInContract, signal));
  return {
    name: 'LiteLLM',
    read: (key, limit) => read({ ...root, key }, limit),
    flow: contract && standardFlow(server, contract, contract.resource, isLoopback),
  };
}

function greet(root: Connection, signal: AbortSignal): Promise<string> {
  return guardedFetch({ ...root, key: undefined }, { path: '/health/liveliness', signal }).then(readStart);
}

async function read(root: Connection, signal: AbortSignal): Promise<Statement> {
  let isPartHidden = false;
  // Without a database, these routes fail in a way that a browser may not read.
  const ask = async <Answer>(path: string, shape: z.ZodType<Answer>) => {
    const answer = await ifReadable(getJson(root, path, shape, signal), () => greet(root, signal));
    isPartHidden ||= answer === undefined;
    return answer;
  };
  const [key, user] = await Promise.all([
    ask('/key/info', keyInfo).then((answer) => answer?.info, unlessNews),
    ifOffered(ask('/v2/user/info', userInfo)),
  ]);
  const teamPath = key?.team_id && `/team/info?team_id=${encodeURIComponent(key.team_id)}`;
  const team = teamPath ? (await ifOffered(ask(teamPath, teamInfo)))?.team_info : undefined;

  const levels = Object.entries({ 'This key': key, You: user, 'Your team': team });
  const budgets = levels.flatMap(([name, level]) => (level ? [budgetOf(name, level)] : []));
  const lowest = (name: 'rpm_limit' | 'tpm_limit') => {
    const limits = levels.flatMap(([, level]) => level?.[name] ?? []);
    return limits.length > 0 ? Math.min(...limits).toLocaleString('en-US') : undefined;
  };
  const shown = (words: string | undefined) => words && detailOf(words, root);
  const notes = [budgets.length === 0 && NO_BUDGET, teamPath && !team && NO_TEAM_BUDGET, isPartHidden && PART_HIDDEN];
  return {
    budgets,
    facts: {
      Key: shown(key?.key_alias),
      User: shown(user?.user_email ?? user?.user_alias),
      Team: shown(team?.team_alias ?? key?.team_id),
      'Requests a minute': lowest('rpm_limit'),
      'Tokens a minute': lowest('tpm_limit'),
    },
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

const NO_BUDGET = 'LiteLLM gave no budget for this key. It keeps them only in a database, and not for its master key.';
const NO_TEAM_BUDGET = 'Your team may have a budget too. LiteLLM does not show it to this key.';
const PART_HIDDEN = 'This browser could not read all of its answers, so a budget may be missing here.';

/** A refused key, a spent budget and a redirect are news. Any other refusal means that the route has nothing. */
function unlessNews(error: unknown): undefined {
  const hasNothing = error instanceof ServerFailure && !error.options.transient && error.status !== 401;
  if (hasNothing && !error.says(/budget/i)) return undefined;
  throw error;
}

function budgetOf(name: string, { spend, max_budget, budget_reset_at }: z.infer<typeof spending>): Budget {
  const remaining = max_budget === undefined ? undefined : max_budget - spend;
  // Its times are UTC, and some versions leave the zone out.
  const resets = budget_reset_at?.replace(/(T[\d:.]+)$/, '$1Z');
  return { name, spent: spend, limit: max_budget, remaining, resets };
}
