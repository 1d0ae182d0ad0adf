import type { ModelCatalog } from '../../../shared/models';
import type { SkillListing } from '../../../shared/skills';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Storage } from '../../core/log/storage';
import type { Views } from '../../core/views';

export interface Parts {
  chats: Chats;
  storage: Storage;
  views: Views;
  catalog(selected?: string): Promise<ModelCatalog>;
  listSkills(): Promise<SkillListing>;
}

export function presetsFeature(_parts: Parts): Feature {
  return {};
}
