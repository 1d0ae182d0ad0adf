import * as vscode from 'vscode';
import type { Follower } from '../../core/chat/follower';
import type { FollowingParts } from '../../vscode/follow-chats';
import { knownSecrets } from '../../vscode/known-secrets';
import { withoutLinks } from '../../vscode/notifications';
import { PacedOutput } from '../../vscode/paced-output';
import { setting } from '../../vscode/settings';
import { TraceFiles } from './trace-files';
import { Tracer } from './tracer';

export function startTracing({ context, workspace, log }: FollowingParts): Follower {
  const warn = (problem: string) => {
    log.warn(problem);
    void vscode.window.showWarningMessage(withoutLinks(problem));
  };
  const output = new PacedOutput(log);
  context.subscriptions.push(output);
  return new Tracer({
    maxCharacters: setting('trace.maxCharacters'),
    secrets: knownSecrets(context.secrets),
    print: (line) => output.append(`${line}\n`),
    files: setting('trace.saveToWorkspace') ? new TraceFiles(workspace, warn) : undefined,
  });
}
