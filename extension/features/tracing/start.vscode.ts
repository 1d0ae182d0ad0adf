import * as vscode from 'vscode';
import * as z from 'zod';
import type { Follower } from '../../core/chat/follower';
import type { FollowingParts } from '../../vscode/follow-chats';
import { knownSecrets } from '../../vscode/known-secrets';
import { withoutLinks } from '../../vscode/notifications';
import { PacedOutput } from '../../vscode/paced-output';
import { rawSetting } from '../../vscode/settings';
import { TraceFiles } from './trace-files';
import { Tracer } from './tracer';

const maxCharacters = z.int().min(100).max(1_000_000).catch(8000);

export function startTracing({ context, workspace, log }: FollowingParts): Follower {
  const warn = (problem: string) => {
    log.warn(problem);
    void vscode.window.showWarningMessage(withoutLinks(problem));
  };
  const output = new PacedOutput(log);
  context.subscriptions.push(output);
  return new Tracer({
    maxCharacters: maxCharacters.parse(rawSetting('trace.maxCharacters')),
    secrets: knownSecrets(context.secrets),
    print: (line) => output.append(`${line}\n`),
    files: rawSetting('trace.saveToWorkspace') === true ? new TraceFiles(workspace, warn) : undefined,
  });
}
