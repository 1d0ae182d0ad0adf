import { describeFailure } from '../../core/failure';
import type { Finding, HealthAction, HealthCheck } from '../../core/health';
import { agentFetch, HttpFailure } from './agent-fetch';
import { fetchCard } from './card';
import { readAgents, type AgentConfig } from './config';
import type { Directory } from './directory';
import { tokenOf } from './tokens';

const openSetting: HealthAction = { label: 'Open settings', setting: 'outrigger.a2aAgents' };
const setToken: HealthAction = { label: 'Set token', command: 'outrigger.setAgentToken' };
const CHECK_ADDRESS = 'Check its agentCardUrl, and that the agent is running.';

export function agentChecks(directory: Directory): HealthCheck[] {
  const { agents, skipped } = readAgents(directory.host.setting());
  const checks: Omit<HealthCheck, 'section'>[] = [
    ...skipped.map((summary) => ({
      name: 'Configuration',
      run: (): Finding => ({ state: 'failed', summary, fix: 'Correct that entry.', action: openSetting }),
    })),
    ...agents.map((agent) => ({
      name: agent.label,
      address: agent.origin,
      fallbackFix: CHECK_ADDRESS,
      run: (signal: AbortSignal) => examine(directory, agent, signal),
    })),
  ];
  return checks.map((check) => ({ section: 'Other services', ...check }));
}

/** Only its card is read, since a message would start work. */
async function examine(directory: Directory, agent: AgentConfig, signal: AbortSignal): Promise<Finding> {
  const needsToken = (summary: string): Finding => ({
    state: 'failed',
    summary,
    fix: 'Enter its token.',
    action: setToken,
  });
  if (agent.useSecretAuthToken && !(await tokenOf(directory.host, agent)))
    return needsToken('No token is stored for it.');
  try {
    const card = await fetchCard(agent, agentFetch(directory.host, agent), signal);
    directory.remember(agent, { card });
    const { protocolBinding, protocolVersion } = card.endpoint;
    return { state: 'passed', summary: `Its card offers A2A ${protocolVersion} over ${protocolBinding}.` };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof HttpFailure && [401, 403].includes(error.status)) return needsToken(error.message);
    return { state: 'failed', summary: describeFailure(error), fix: CHECK_ADDRESS, action: openSetting };
  }
}
