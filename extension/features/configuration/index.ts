import type { SettingPlace } from '../../../shared/contract/configuration';
import type { HookComponent } from '../../../shared/contract/hooks';
import type { PermissionState } from '../../../shared/contract/permissions';
import type { Selection } from '../../../shared/models';
import type { SkillListing } from '../../../shared/skills';
import type { WrittenSetting } from '../../../shared/sourced';
import type { Capabilities } from '../../core/agent/turn';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { ModelSetup } from '../../core/model-setup';
import type { Views } from '../../core/views';

/** The settings that the view shows, other than those that the agent gets as its capabilities. */
interface OtherSettings {
  'agent.strategy': string;
  'instructions.maxCharacters': number;
  skillsPaths: string[];
}

export interface EditorSettings {
  /** As the agent reads it. */
  checked<Name extends keyof OtherSettings>(name: Name): OtherSettings[Name];
  written(name: string): WrittenSetting;
  /** Tells whether the workspace's settings files hold a name, whether or not that counts. */
  readWorkspace(): Promise<(name: string) => boolean>;
  open(place: SettingPlace): Promise<void>;
}

/** Each is what the agent itself asks, so the view holds no rule of its own for any value. */
export interface Parts {
  chats: Chats;
  views: Views;
  models: { explain(selection: Selection, signal: AbortSignal): Promise<ModelSetup> };
  permissions: { state(): Promise<Pick<PermissionState, 'mode' | 'savedMode' | 'problem'>> };
  workspace: { isTrusted(): boolean };
  capabilities(): Promise<Capabilities>;
  listSkills(): Promise<SkillListing>;
  enabledHooks(): Promise<HookComponent[]>;
  loadSettings(): Promise<EditorSettings>;
}

const dialog = { name: 'configuration' };

export function configurationFeature(parts: Parts): Feature {
  const { views } = parts;
  return {
    handlers: {
      'configuration/inspect': async ({ chatId }) => (await import('./inspect')).inspect(parts, chatId),
      'configuration/open-setting': async (place) => (await parts.loadSettings()).open(place),
    },
    slashCommands: [
      {
        name: 'config',
        description: 'Show what this chat runs with, and where each value comes from',
        run: ({ view }) => view.notify('view/open-dialog', dialog),
      },
    ],
    commands: {
      'outrigger.inspectConfiguration': () => views.active().reveal('view/open-dialog', dialog),
      'outrigger.sideBar.inspectConfiguration': () => views.sideBar.reveal('view/open-dialog', dialog),
    },
  };
}
