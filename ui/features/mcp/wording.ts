import { counted } from '../../../shared/amounts';
import type { McpServerInfo, McpServerState } from '../../../shared/mcp';

/** `connect` names the button that tries again. */
export const STATES: Record<McpServerState, { label: string; icon: string; connect?: string }> = {
  connecting: { label: 'Connecting', icon: 'sync', connect: 'Retry' },
  ready: { label: 'Connected', icon: 'pass', connect: 'Reconnect' },
  failed: { label: 'Failed', icon: 'error', connect: 'Retry' },
  'needs-sign-in': { label: 'Needs sign-in', icon: 'key', connect: 'Sign in' },
  'needs-token': { label: 'Needs a token', icon: 'key', connect: 'Set token' },
  'needs-input': { label: 'Needs a value', icon: 'key', connect: 'Enter values' },
  'needs-consent': { label: 'Needs consent', icon: 'shield' },
  refused: { label: 'Not allowed', icon: 'circle-slash' },
  disabled: { label: 'Disabled', icon: 'circle-slash' },
  unusable: { label: 'Unusable', icon: 'error' },
};

const NONE =
  'There are no MCP servers. They come from the setting outrigger.mcpServers, .vscode/mcp.json and .mcp.json.';

export function summarize(servers: McpServerInfo[]): string {
  if (servers.length === 0) return NONE;
  const count = (wanted: McpServerState) => servers.filter(({ state }) => state === wanted).length;
  const waiting = count('needs-consent');
  const consent = waiting > 0 ? ` ${waiting} ${waiting === 1 ? 'waits' : 'wait'} for your consent.` : '';
  return `${count('ready')} of ${servers.length} connected.${consent}`;
}

export function offersOf({ tools, resources, prompts }: NonNullable<McpServerInfo['counts']>): string {
  return Object.entries({ tool: tools, resource: resources, prompt: prompts })
    .filter(([noun, count]) => count > 0 || noun === 'tool')
    .map(([noun, count]) => counted(count, noun))
    .join(', ');
}

export function riskOf({ facts }: McpServerInfo): string {
  return facts.Runs === undefined
    ? 'Allowing lets Outrigger contact this address, and send it what is listed here.'
    : 'Allowing starts this program with your rights, outside the sandbox. It also gets basic variables such as PATH and HOME.';
}
