import { isRunning } from '../../../shared/chats';
import type { ScopeChoice } from '../../../shared/contract/permissions';
import type { Scope } from '../../../shared/permissions';
import type { Chats } from '../../core/chat/chats';
import { HIDING_FILE, isHidden } from '../../core/workspace/hidden-files';
import { locate } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import type { Workspace } from '../../core/workspace/workspace';
import type { PermissionHost } from './host';

interface Parts {
  chats: Chats;
  workspace: Workspace;
  host: PermissionHost;
  hasMachine: boolean;
}

/** Returns the id of a new chat when the scope went to one: a chat with messages has seen more than one file. */
export async function chooseScope(parts: Parts, chatId: string, choice: ScopeChoice): Promise<string | undefined> {
  const { chats, workspace, host, hasMachine } = parts;
  if (isRunning((await chats.get(chatId)).status.activity)) {
    throw new Error('Access cannot change while the agent works. Stop it, or wait for it to finish.');
  }
  if (choice.kind === 'machine' && !hasMachine)
    throw new Error('This host has no machine to read: it runs in a browser.');
  if (choice.kind !== 'file') {
    await (await chats.get(chatId)).setScope(choice.kind === 'machine' ? choice : undefined);
    return undefined;
  }

  const uri = choice.uri ?? (await host.pickFile());
  if (uri === undefined) return undefined;
  const scope = await fileScope(workspace, uri);
  const chat = await chats.get(chatId);
  const target = chat.log.state.rowCount === 0 ? chat : await chats.get(crypto.randomUUID());
  await target.setScope(scope);
  if (target === chat) return undefined;
  await target.select(chat.status.selection);
  return target.id;
}

async function fileScope(workspace: Workspace, uri: string): Promise<Scope> {
  const named = locate(workspace, uri);
  if (!named) throw new Error('Choose a saved file that is inside the workspace.');
  const file = await resolveLinks(workspace, named);
  if ((await workspace.stat(file.uri))?.kind !== 'file') throw new Error(`${named.path} is not a saved file.`);
  if ((await isHidden(workspace, named)) || (await isHidden(workspace, file))) {
    throw new Error(`${HIDING_FILE} hides ${named.path} from the agent.`);
  }
  return { kind: 'file', uri: named.uri, path: named.path };
}
