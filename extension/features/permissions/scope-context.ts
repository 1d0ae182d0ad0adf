import type { Scope } from '../../../shared/permissions';
import type { ContextItem, ContextQuery } from '../../core/context-source';

const KEY = 'scope';

/** The workspace is the usual scope, and is named only when a chat returns to it. */
export function describeScope({ scope, knownKeys }: ContextQuery): ContextItem[] {
  return scope || knownKeys.includes(KEY) ? [{ key: KEY, text: wordsFor(scope), explains: 'workspace/' }] : [];
}

function wordsFor(scope: Scope | undefined): string {
  if (!scope) return 'Your tools now reach the whole workspace, and nothing outside it.';
  return scope.kind === 'file'
    ? `The user has limited this chat to one file, ${scope.path}. You cannot read or change any other. Say so when a request needs more.`
    : 'Besides the workspace, you may read the rest of this machine with machine_read_file and ' +
        'machine_list_directory, by absolute path. The user approves each such read, ' +
        'and nothing outside the workspace can be changed.';
}
