import { counted } from '../../../shared/amounts';
import type { McpServerInfo, McpServerState } from '../../../shared/mcp';
import type { Finding, HealthAction, HealthCheck } from '../../core/health';
import { networkFix } from '../../providers/http/network-fix';
import type { Servers } from './servers';

const action: HealthAction = { label: 'Open MCP servers', dialog: 'mcp' };
const SEE_LOG = 'Check its address or command, and read its log in /mcp.';

const LEFT_ALONE: Partial<Record<McpServerState, string>> = {
  'needs-consent': 'It waits for your consent, so it was not contacted.',
  refused: 'You refused it, so it was not contacted.',
  disabled: 'It is turned off.',
};

const FIXES: Partial<Record<McpServerState, string>> = {
  'needs-sign-in': 'Sign in from /mcp.',
  'needs-token': 'Enter its token in /mcp.',
  'needs-input': 'Enter the values that it asks for in /mcp.',
  unusable: 'Correct its definition.',
};

export async function mcpChecks(servers: Servers): Promise<HealthCheck[]> {
  await servers.reload();
  const { servers: listed, problems, consentProblem } = await servers.inventory();
  const failing = (name: string, summary: string, fix: string) => ({
    name,
    run: (): Finding => ({ state: 'failed', summary, fix, action }),
  });
  const checks: Omit<HealthCheck, 'section'>[] = [
    ...problems.map((problem) => failing('Configuration', problem, 'Correct that setting or file.')),
    ...(consentProblem ? [failing('Consents', consentProblem.message, 'Open /mcp, which says how to go on.')] : []),
    ...listed.map(({ id, name, facts }) => ({
      name,
      address: originOf(facts),
      fallbackFix: `It may still be starting, so check again in a minute. ${SEE_LOG}`,
      run: async (signal: AbortSignal) => findingOf(await servers.examine(id, signal)),
    })),
  ];
  if (checks.length === 0) {
    checks.push({ name: 'Servers', run: () => ({ state: 'inapplicable', summary: 'None is configured.' }) });
  }
  return checks.map((check) => ({ section: 'MCP servers', ...check }));
}

/** Many servers take their credential in the path, and a command line may hold one anywhere. */
function originOf({ Address: address = '' }: McpServerInfo['facts']): string | undefined {
  return URL.canParse(address) ? new URL(address).origin : undefined;
}

function findingOf({ state, problem, counts, facts, needsMoreScope }: McpServerInfo): Finding {
  const leftAlone = LEFT_ALONE[state];
  if (leftAlone) return { state: 'inapplicable', summary: leftAlone, ...(state === 'needs-consent' && { action }) };
  if (counts && !problem) {
    const tools = counted(counts.tools, 'tool');
    return { state: 'passed', summary: `It answered a ping, and offers ${tools}.` };
  }
  const summary = problem ?? 'It is not connected.';
  const fix = FIXES[needsMoreScope ? 'needs-sign-in' : state] ?? networkFix(summary, originOf(facts) ?? '') ?? SEE_LOG;
  return { state: 'failed', summary, fix, action };
}
