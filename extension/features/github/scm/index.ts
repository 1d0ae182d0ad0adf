import * as z from 'zod';
import type { Tool } from '../../../core/tool';
import type { GitHubParts } from '../parts';
import type { Committer } from './committer';
import type { SourceControl } from './source-control';

const message = z.string().trim().min(1).max(10_000);

export function scmTools(parts: GitHubParts, loadSourceControl: () => Promise<SourceControl>): Tool[] {
  let loading: Promise<Committer> | undefined;
  const load = async () => new (await import('./committer')).Committer(await loadSourceControl(), parts);
  const committer = () => (loading ??= load());

  const prepareMessage: Tool<{ message: string }> = {
    name: 'scm/prepare_commit_message',
    specialty: 'github',
    // It changes no file and no repository.
    effect: 'read',
    description: 'Put a commit message in the Source Control input for the user to commit. This ends your turn.',
    schema: z.object({ message }),
    prepare: async (input) => (await committer()).prepareMessage(input.message),
  };
  const commit: Tool<{ message?: string }> = {
    name: 'scm/commit',
    specialty: 'github',
    effect: 'write',
    description:
      'Run Source Control’s commit action. Its provider chooses the files, and may publish the commit at once.',
    schema: z.object({ message: message.optional().describe('By default the one in the input') }),
    prepare: async (input, context) => (await committer()).prepareCommit(input.message, context),
  };
  return [prepareMessage, commit];
}
