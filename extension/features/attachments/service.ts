import { toBase64 } from '../../../shared/base64';
import type { Handlers } from '../../../shared/contract';
import type { attachmentRequests } from '../../../shared/contract/attachments';
import type { ContextSource } from '../../core/context-source';
import { Finder } from './finder';
import { take, takeImage, takeUpload } from './intake';
import { attachmentItems } from './items';
import type { Parts } from './parts';

export type Requests = Required<Pick<Handlers, keyof typeof attachmentRequests>>;

export interface Service extends Requests {
  items: ContextSource;
}

/** All that attachments do on the host. It loads on first use. */
export function createService(parts: Parts): Service {
  const { workspace, chats, editor } = parts;
  const finder = new Finder(parts);
  const blobsOf = async (chatId: string) => (await chats.logOf(chatId)).blobs;
  return {
    items: async (query) =>
      attachmentItems(workspace, await blobsOf(query.chatId), { ...query, mostTokens: parts.mostTokens() }),
    'attachments/search': async ({ chatId, query, among }) =>
      finder[among](query, (await chats.logOf(chatId)).state.selection.scope),
    'attachments/take': (wanted) => take(parts, wanted),
    'attachments/take-image': (wanted) => takeImage(parts, wanted),
    'attachments/take-upload': (wanted) => takeUpload(parts, wanted),
    'attachments/image': async ({ chatId, blob }) => toBase64(await (await blobsOf(chatId)).get(blob)),
    async 'attachments/open'({ chatId, attachment }) {
      if (!('blob' in attachment)) return editor.reveal(attachment);
      const bytes = await (await blobsOf(chatId)).get(attachment.blob);
      return editor.showText(attachment.path, new TextDecoder().decode(bytes));
    },
  };
}
