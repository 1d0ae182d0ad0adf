import type { Feature } from '../../core/feature';
import { followChats, type FollowingParts } from '../../vscode/follow-chats';
import { setting } from '../../vscode/settings';

export function telemetryFeature(parts: FollowingParts): Feature {
  const isOn = () => setting('telemetry.exporter') !== 'none';
  const start = async () => (await import('./start.vscode')).startTelemetry(parts);
  return {
    ...followChats(parts, 'outrigger.telemetry', () => isOn() && start()),
    healthChecks: async () => (isOn() ? (await import('./start.vscode')).healthChecks(parts) : []),
    commands: {
      'outrigger.configureTelemetryCredentials': async () =>
        (await import('./configure.vscode')).configureCredentials(parts.context.secrets),
    },
  };
}
