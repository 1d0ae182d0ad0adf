import type { OutriggerExports } from '../../../api/outrigger';
import type { Feature } from '../../core/feature';
import type { OutsideParts } from '../../vscode/outside-parts';
import type { EditorApiParts } from './api/editor.vscode';

export interface ExtensionsFeature extends Feature {
  /** What `activate()` returns to other extensions. */
  exports: OutriggerExports;
}

export function extensionsFeature(parts: EditorApiParts & Pick<OutsideParts, 'context'>): ExtensionsFeature {
  const loadTools = async () => (await import('./tools/editor.vscode')).editorTools(parts.context);
  const loadApi = async () => (await import('./api/editor.vscode')).editorApi(parts);
  let loadedTools: ReturnType<typeof loadTools> | undefined;
  let loadedApi: ReturnType<typeof loadApi> | undefined;
  const tools = () => (loadedTools ??= loadTools());
  const api = () => (loadedApi ??= loadApi());

  return {
    exports: Object.freeze<OutriggerExports>({ getApi: async (...given) => (await api()).getApi(...given) }),
    outsideTools: {
      list: async () => (await tools()).list(),
      hidden: async () => (await tools()).hidden(),
      refresh: async () => (await tools()).refresh(),
    },
    handlers: {
      'extensions/list-access': async () => (await api()).access.list(),
      'extensions/set-access': async ({ id, isAllowed }) => (await api()).access.set(id, isAllowed),
      'extensions/reset-access': async () => (await api()).access.reset(),
    },
    commands: {
      'outrigger.manageModelAccess': () => parts.views.active().reveal('view/open-dialog', { name: 'model-access' }),
    },
  };
}
