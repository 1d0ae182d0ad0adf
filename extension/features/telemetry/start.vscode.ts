import * as vscode from 'vscode';
import { messageOf } from '../../../shared/errors';
import { sleep } from '../../core/abort';
import type { Follower } from '../../core/chat/follower';
import type { HealthCheck } from '../../core/health';
import type { FollowingParts } from '../../vscode/follow-chats';
import { knownSecrets } from '../../vscode/known-secrets';
import { withoutLinks } from '../../vscode/notifications';
import { rawSetting } from '../../vscode/settings';
import { collectorChecks } from './health';
import { telemetrySettings } from './settings';
import { Telemetry } from './telemetry';

export function startTelemetry({ context, log }: FollowingParts): Follower | undefined {
  let hasWarned = false;
  const report = (problem: string) => {
    const message = `Telemetry was not exported. ${problem}`;
    log.warn(message);
    if (!hasWarned) void vscode.window.showWarningMessage(withoutLinks(message));
    hasWarned = true;
  };
  const secrets = knownSecrets(context.secrets);
  try {
    const { version } = context.extension.packageJSON;
    const settings = telemetrySettings(rawSetting);
    return new Telemetry({ settings, version, store: context.secrets, secrets, sleep, report });
  } catch (error) {
    secrets.dispose();
    return void report(messageOf(error));
  }
}

export function healthChecks({ context }: FollowingParts): HealthCheck[] {
  return collectorChecks(telemetrySettings(rawSetting), context.secrets);
}
