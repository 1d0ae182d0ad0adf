import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import type { ActiveFile } from './apply-code';

interface ApplyCodeDependencies {
  chats: Chats;
  edits: Edits;
  activeFile(): ActiveFile | undefined;
}

export function reviewFeature(chats: Chats): Feature {
  return {
    handlers: {
      'review/files': async ({ chatId, proposal }) => {
        const { readProposal } = await import('../../core/edits/proposal');
        const files = await readProposal((await chats.logOf(chatId)).blobs, proposal);
        return files.map(({ before: _before, after: _after, ...diff }) => diff);
      },
      'review/draft': async ({ chatId, row, ...draft }) => (await chats.get(chatId)).approvals.draft(row, draft),
    },
  };
}

export function applyCodeFeature({ chats, edits, activeFile }: ApplyCodeDependencies): Feature {
  return {
    handlers: {
      'review/apply-code': async ({ chatId, ...block }) => {
        const active = activeFile();
        const { applyCode } = await import('./apply-code');
        return applyCode(await chats.get(chatId), edits, block, active);
      },
    },
  };
}
