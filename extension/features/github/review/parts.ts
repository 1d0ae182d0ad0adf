import type { Notify } from '../../../../shared/contract';
import type { SkillListing } from '../../../../shared/skills';
import type { Permissions } from '../../../core/agent/permission';
import type { Chats } from '../../../core/chat/chats';
import { folderOf } from '../../../core/log/chat-header';
import type { GitHubParts } from '../parts';

export interface ReviewParts extends GitHubParts {
  chats: Chats;
  permissions: Permissions;
  notify: Notify;
  listSkills(): Promise<SkillListing>;
  /** The paths in the two settings, or empty. */
  guides(): { human: string; agent: string };
}

/** The file of a chat's drafts, without `.json`. */
export function draftsName(chatId: string): string {
  return `${folderOf(chatId)}/reviews`;
}
