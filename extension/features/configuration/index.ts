import type { SkillListing } from '../../../shared/skills';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';

export interface Parts {
  chats: Chats;
  views: Views;
  listSkills(): Promise<SkillListing>;
}

export function configurationFeature(_parts: Parts): Feature {
  return {};
}
