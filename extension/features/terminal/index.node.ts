import type { Feature } from '../../core/feature';
import type { CommandHost } from './command-host';

/** Commands, on a host that can run them. */
export function terminalFeature(host: CommandHost): Feature {
  return { tools: async () => [(await import('./run-tool.node')).runTool(host)] };
}
