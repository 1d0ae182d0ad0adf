import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';
import type { OutsideParts } from '../../vscode/outside-parts';
import { rawSetting } from '../../vscode/settings';
import type { Agents } from './agents';

export function agentsFeature(parts: OutsideParts): Feature {
  const editor = () => import('./editor.vscode');
  let loading: Promise<Agents> | undefined;
  const load = () => (loading ??= editor().then(({ agentsInEditor }) => agentsInEditor(parts, () => setting)));
  let setting = rawSetting('a2aAgents');
  const ifAny = async () => (setting === undefined || JSON.stringify(setting) === '[]' ? undefined : load());
  return {
    answerRouted: async (gate) => (await load()).answer(gate),
    outsideTools: {
      list: async () => (await ifAny())?.tools() ?? [],
      // The tools do not depend on the cards, so nothing waits for those.
      refresh: async () => void (await ifAny())?.refresh(),
    },
    async healthChecks() {
      const agents = await ifAny();
      return agents ? (await import('./health')).agentChecks(agents) : [];
    },
    handlers: {
      async 'agents/list'({ refresh }) {
        const agents = await ifAny();
        if (refresh) await agents?.refresh();
        return agents?.list() ?? { agents: [], skipped: [] };
      },
      'agents/route': async ({ chatId, name, skillId }) => (await load()).route(chatId, name, skillId),
      'agents/open-settings': async () => (await editor()).openAgentSettings(),
      'agents/save-file': async ({ chatId, name, blob }) =>
        (await editor()).saveFile(name, await (await parts.chats.logOf(chatId)).blobs.get(blob)),
    },
    commands: {
      'outrigger.setAgentToken': async () => (await editor()).setToken(await load()),
      'outrigger.clearAgentToken': async () => (await editor()).clearToken(await load()),
    },
    disposables: [
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (!event.affectsConfiguration('outrigger.a2aAgents')) return;
        setting = rawSetting('a2aAgents');
        for (const view of parts.views.all()) view.notify('agents/changed', {});
      }),
    ],
  };
}
